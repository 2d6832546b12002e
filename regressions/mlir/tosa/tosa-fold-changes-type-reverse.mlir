// invalid-ir  canonicalize / fold on tosa.reverse
// type of return operand 0 ('tensor<1x1xi8>') doesn't match function result type ('tensor<?x1xi8>') in function @kernel
//
// A reverse of one element folds to its operand, whose type is more static. A
// fold must keep the type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.reverse

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1xi8>) -> tensor<?x1xi8> {
  %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<1x1xi8>) -> tensor<?x1xi8>
  return %0 : tensor<?x1xi8>
}

func.func @main() -> tensor<?x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1xi8>
  %0 = call @kernel(%cst) : (tensor<1x1xi8>) -> tensor<?x1xi8>
  return %0 : tensor<?x1xi8>
}
