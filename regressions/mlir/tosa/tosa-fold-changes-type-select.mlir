// invalid-ir  canonicalize / fold on tosa.select
// type of return operand 0 ('tensor<1xi8>') doesn't match function result type ('tensor<?xi8>') in function @kernel
//
// A select folds to an operand whose type is more static. A fold must keep the
// type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.select

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<?xi8> {
  %cst = arith.constant dense<true> : tensor<1xi1>
  %0 = tosa.select %cst, %arg0, %arg0 : (tensor<1xi1>, tensor<1xi8>, tensor<1xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

func.func @main() -> tensor<?xi8> {
  %cst = arith.constant dense<1> : tensor<1xi8>
  %0 = call @kernel(%cst) : (tensor<1xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
