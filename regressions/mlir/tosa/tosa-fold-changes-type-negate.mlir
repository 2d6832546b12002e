// invalid-ir  canonicalize / fold on tosa.negate
// type of return operand 0 ('tensor<1x1xi32>') doesn't match function result type ('tensor<1x?xi32>') in function @kernel
//
// Two negations fold to the first's operand, whose type is more static. A fold
// must keep the type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.negate

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<1x?xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = tosa.negate %0, %1, %1 : (tensor<1x1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1xi32>
  %3 = tosa.negate %2, %1, %1 : (tensor<1x1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x?xi32>
  return %3 : tensor<1x?xi32>
}

func.func @main() -> tensor<1x?xi32> {
  %0 = call @kernel() : () -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}
