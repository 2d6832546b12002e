// crash  tosa-to-linalg / PointwiseConverter on tosa.mul
// died of signal 11 (Segmentation fault)
//
// A shift that is no constant is broadcast like the factors, though it always
// has rank 1. A pass must not crash on valid IR.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: crash PointwiseConverter on tosa.mul

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<i32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %1 = tosa.mul %0, %0, %arg0 : (tensor<i32>, tensor<i32>, tensor<1xi8>) -> tensor<i32>
  return %1 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<1xi8>
  %0 = call @kernel(%cst) : (tensor<1xi8>) -> tensor<i32>
  return %0 : tensor<i32>
}
