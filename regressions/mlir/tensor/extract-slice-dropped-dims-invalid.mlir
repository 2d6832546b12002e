// invalid-ir  canonicalize / OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice
// 'tensor.cast' op operand type 'tensor<2x1xi32>' and result type 'tensor<?x2xi32>' are cast incompatible
//
// Once a size has become constant, the type of a rank-reducing extract_slice is
// rebuilt without regard to which dimensions the op dropped. A pass must turn
// valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x2x1xi32>) -> tensor<?x2xi32> {
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [%c1, 2, 1] [1, 1, 1] : tensor<1x2x1xi32> to tensor<?x2xi32>
  return %extracted_slice : tensor<?x2xi32>
}

func.func @main() -> tensor<?x2xi32> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x2x1xi32>) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}
