// invalid-ir  canonicalize / fold on tosa.intdiv
// type of return operand 0 ('tensor<1x1x1xi32>') doesn't match function result type ('tensor<1x?x1xi32>') in function @kernel
//
// A division by 1 folds to its dividend, whose type is more static. A fold must
// keep the type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.intdiv

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<1x?x1xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1x1xi32>}> : () -> tensor<1x1x1xi32>
  %1 = tosa.intdiv %0, %0 : (tensor<1x1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x?x1xi32>
  return %1 : tensor<1x?x1xi32>
}

func.func @main() -> tensor<1x?x1xi32> {
  %0 = call @kernel() : () -> tensor<1x?x1xi32>
  return %0 : tensor<1x?x1xi32>
}
