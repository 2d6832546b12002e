// crash  loop-invariant-subset-hoisting
// died of signal 11 (Segmentation fault)
//
// A slice that an `affine.for` carries is extracted and inserted again. A pass
// must not crash on valid IR.
//
// passes: --loop-invariant-subset-hoisting
// target: rewrite
// signature: crash loop-invariant-subset-hoisting

// XFAIL: *
// RUN: mlir-opt %s --loop-invariant-subset-hoisting

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (tensor<1x1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg2[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg2[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1xi32>
    affine.yield %inserted_slice : tensor<1x1x1xi32>
  }
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
