// invalid-ir  tosa-to-linalg-named on tensor.empty
// 'tensor.empty' op incorrect number of dynamic sizes, has 1, expected 0
//
// The result's type hides the number of channels, and the lowering gives that
// size to a tensor that has no dynamic one. A pass must turn valid IR into
// valid IR, or fail.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'
// target: rewrite
// signature: invalid-ir tosa-to-linalg-named on tensor.empty

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'

func.func @kernel(%arg0: tensor<1x1x1x1xbf16>, %arg1: tensor<1xbf16>, %arg2: tensor<1x1x1x1xbf16>) -> tensor<1x1x1x?xbf16> {
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %1 = tosa.depthwise_conv2d %arg2, %arg0, %arg1, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xbf16>, tensor<1x1x1x1xbf16>, tensor<1xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x1x1x?xbf16>
  return %1 : tensor<1x1x1x?xbf16>
}

func.func @main() -> tensor<1x1x1x?xbf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xbf16>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xbf16>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xbf16>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1x1xbf16>, tensor<1xbf16>, tensor<1x1x1x1xbf16>) -> tensor<1x1x1x?xbf16>
  return %0 : tensor<1x1x1x?xbf16>
}
