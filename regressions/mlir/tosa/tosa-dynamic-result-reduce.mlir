// invalid-ir  tosa-to-linalg on tensor.expand_shape
// 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 0 inputs instead
//
// The result's type hides sizes that the operand's type gives, and the lowering
// expands to it with no output shape. A pass must turn valid IR into valid IR,
// or fail.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: invalid-ir tosa-to-linalg on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1x1xi8>) -> tensor<?x?xi8> {
  %0 = tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<1x1xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

func.func @main() -> tensor<?x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1xi8>
  %0 = call @kernel(%cst) : (tensor<1x1xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
