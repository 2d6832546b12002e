// crash  flatten-memref / MemRefRewritePattern on memref.load
// died of signal 11 (Segmentation fault)
//
// The pass crashes on a load from a buffer whose elements are of the type
// index. A pass must not crash on valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on memref.load

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel() -> tensor<1x1xindex> {
  %alloc = memref.alloc() : memref<1x1xindex>
  %generated = tensor.generate  {
  ^bb0(%arg0: index, %arg1: index):
    %0 = memref.load %alloc[%arg0, %arg1] : memref<1x1xindex>
    tensor.yield %0 : index
  } : tensor<1x1xindex>
  return %generated : tensor<1x1xindex>
}

func.func @main() -> tensor<1x1xindex> {
  %0 = call @kernel() : () -> tensor<1x1xindex>
  return %0 : tensor<1x1xindex>
}
