// invalid-ir  eliminate-empty-tensors
// operand #0 does not dominate this use
//
// A `tensor.empty` in a branch is replaced by a slice of the result of that
// `scf.if`. A pass must leave valid IR.
//
// passes: --eliminate-empty-tensors
// target: rewrite
// signature: invalid-ir eliminate-empty-tensors
// features: scf.if scf.index_switch tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --eliminate-empty-tensors

func.func @kernel(%arg0: i1, %arg1: index, %arg2: tensor<1x?xi32>) -> tensor<1x?xi32> {
  %0 = scf.if %arg0 -> (tensor<1x?xi32>) {
    scf.yield %arg2 : tensor<1x?xi32>
  } else {
    %c1 = arith.constant 1 : index
    %1 = tensor.empty(%c1) : tensor<1x?xi32>
    scf.yield %1 : tensor<1x?xi32>
  }
  %cast = tensor.cast %0 : tensor<1x?xi32> to tensor<?x?xi32>
  %inserted_slice = tensor.insert_slice %cast into %0[0, 0] [%arg1, %arg1] [1, 2] : tensor<?x?xi32> into tensor<1x?xi32>
  return %inserted_slice : tensor<1x?xi32>
}

func.func @main() -> tensor<1x?xi32> {
  %true = arith.constant true
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<1x?xi32>
  %0 = call @kernel(%true, %c1, %cast) : (i1, index, tensor<1x?xi32>) -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}
