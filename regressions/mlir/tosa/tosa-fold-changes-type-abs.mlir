// invalid-ir  canonicalize / fold on tosa.abs
// type of return operand 0 ('tensor<1xi32>') doesn't match function result type ('tensor<?xi32>') in function @kernel
//
// The second abs folds to the first, whose type is more static. A fold must
// keep the type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.abs

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = tosa.abs %cst : (tensor<1xi32>) -> tensor<1xi32>
  %1 = tosa.abs %0 : (tensor<1xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %0 = call @kernel() : () -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
