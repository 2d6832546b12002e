// crash  expand-strided-metadata / SubviewFolder on memref.subview
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is not found. A pass must not crash on valid IR.
//
// passes: --one-shot-bufferize --expand-strided-metadata
// target: rewrite
// signature: crash SubviewFolder on memref.subview

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --expand-strided-metadata

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %inserted_slice = tensor.insert_slice %arg0 into %cst[0, 0] [1, 1] [2, 1] : tensor<1xi32> into tensor<1x1xi32>
  return %inserted_slice : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
