// crash  fold-memref-alias-ops / LoadOpOfSubViewOpFolder on memref.load
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is not found. A pass must not crash on valid IR.
//
// passes: --fold-memref-alias-ops
// target: rewrite
// signature: crash LoadOpOfSubViewOpFolder on memref.load

// XFAIL: *
// RUN: mlir-opt %s --fold-memref-alias-ops

func.func @kernel() -> tensor<1xi32> {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %expand_shape = memref.expand_shape %alloc [[0, 1], [2], [3]] output_shape [1, 1, 1, 1] : memref<1x1x1xi32> into memref<1x1x1x1xi32>
  %subview = memref.subview %expand_shape[0, 0, 0, 0] [1, 1, 1, 1] [2, 1, 1, 1] : memref<1x1x1x1xi32> to memref<1xi32, strided<[2]>>
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    %0 = memref.load %subview[%arg0] : memref<1xi32, strided<[2]>>
    tensor.yield %0 : i32
  } : tensor<1xi32>
  return %generated : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %0 = call @kernel() : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
