// invalid-ir  tosa-to-linalg on tensor.cast
// 'tensor.cast' op operand type 'tensor<1x94848463839632x94848463909088xi32>' and result type 'tensor<1x1x1xi32>' are cast incompatible
//
// A shift that is no constant is broadcast like the factors, and sizes are read
// past its one dimension. A pass must turn valid IR into valid IR, or fail.
//
// target: cpu
// signature: invalid-ir tosa-to-linalg on tensor.cast
// symptom: crash compiled-code
// features: tosa.mul

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named),func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1xi8>, %arg1: tensor<1x1x?xi32>) -> tensor<1x1x1xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1x1xi32>}> : () -> tensor<1x1x1xi32>
  %1 = tosa.mul %arg1, %0, %arg0 : (tensor<1x1x?xi32>, tensor<1x1x1xi32>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return %1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst_0 : tensor<1x1x1xi32> to tensor<1x1x?xi32>
  %0 = call @kernel(%cst, %cast) : (tensor<1xi8>, tensor<1x1x?xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
