// invalid-ir  canonicalize / InsertSliceOpConstantArgumentFolder on tensor.insert_slice
// 'tensor.cast' op operand type 'tensor<?x2xi32>' and result type 'tensor<2x1xi32>' are cast incompatible
//
// Once a size has become constant, the type of a rank-reducing insert_slice is
// rebuilt without regard to which dimensions the op dropped. A pass must turn
// valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir InsertSliceOpConstantArgumentFolder on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<?x2xi32>, %arg1: tensor<1x2x1xi32>) -> tensor<1x2x1xi32> {
  %c1 = arith.constant 1 : index
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0, 0] [%c1, 2, 1] [1, 1, 1] : tensor<?x2xi32> into tensor<1x2x1xi32>
  return %inserted_slice : tensor<1x2x1xi32>
}

func.func @main() -> tensor<1x2x1xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %cast = tensor.cast %cst : tensor<1x2xi32> to tensor<?x2xi32>
  %cst_0 = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %0 = call @kernel(%cast, %cst_0) : (tensor<?x2xi32>, tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %0 : tensor<1x2x1xi32>
}
