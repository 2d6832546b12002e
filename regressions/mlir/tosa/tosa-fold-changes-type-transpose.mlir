// invalid-ir  canonicalize / fold on tosa.transpose
// type of return operand 0 ('tensor<1x1xi16>') doesn't match function result type ('tensor<1x?xi16>') in function @kernel
//
// An identity transpose folds to its operand, whose type is more static. A fold
// must keep the type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.transpose

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1xi16>) -> tensor<1x?xi16> {
  %0 = tosa.transpose %arg0 {perms = array<i32: 0, 1>} : (tensor<1x1xi16>) -> tensor<1x?xi16>
  return %0 : tensor<1x?xi16>
}

func.func @main() -> tensor<1x?xi16> {
  %cst = arith.constant dense<1> : tensor<1x1xi16>
  %0 = call @kernel(%cst) : (tensor<1x1xi16>) -> tensor<1x?xi16>
  return %0 : tensor<1x?xi16>
}
