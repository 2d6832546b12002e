// invalid-ir  tosa-to-linalg on tensor.empty
// 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
//
// The result's type hides a size that the operands' types give, and the
// lowering counts dynamic sizes by the operands. A pass must turn valid IR into
// valid IR, or fail.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: invalid-ir tosa-to-linalg on tensor.empty

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1x1x1xi8>) -> tensor<1x?x1xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %1 = tosa.gather %arg0, %0 : (tensor<1x1x1xi8>, tensor<1x1xi32>) -> tensor<1x?x1xi8>
  return %1 : tensor<1x?x1xi8>
}

func.func @main() -> tensor<1x?x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi8>) -> tensor<1x?x1xi8>
  return %0 : tensor<1x?x1xi8>
}
