// crash  canonicalize / OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice
// died of signal 11 (Segmentation fault)
//
// Folding a constant size into a rank-reducing extract_slice crashes. A pass
// must not crash on valid IR.
//
// passes: --linalg-fold-unit-extent-dims --canonicalize
// target: rewrite
// signature: crash OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims --canonicalize

func.func @kernel(%arg0: tensor<2x2x1xi32>) -> tensor<?x2x1xi32> {
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [%c1, 2, 1] [2, 1, 1] : tensor<2x2x1xi32> to tensor<?x2x1xi32>
  return %extracted_slice : tensor<?x2x1xi32>
}

func.func @main() -> tensor<?x2x1xi32> {
  %cst = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<2x2x1xi32>) -> tensor<?x2x1xi32>
  return %0 : tensor<?x2x1xi32>
}
