// invalid-ir  simplify-depthwise-conv / SimplifyDepthwiseConvQOp on linalg.depthwise_conv_2d_nhwc_hwcm_q
// 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (5) but found 0 inputs instead
//
// The multiplier is 1 in the filter and dynamic in the output, as are the
// channels. The result is expanded again with no sizes, since two dynamic ones
// cannot be inferred. A pass must turn valid IR into valid IR, or fail.
//
// passes: --simplify-depthwise-conv
// target: rewrite
// signature: invalid-ir SimplifyDepthwiseConvQOp on linalg.*
// symptom: crash SimplifyDepthwiseConvQOp on linalg.*
// features: compound-map

// XFAIL: *
// RUN: mlir-opt %s --simplify-depthwise-conv

func.func @kernel(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x?x?xi32>) -> tensor<1x1x1x?x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%cst, %arg0, %c1_i32, %c1_i32 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>, i32, i32) outs(%arg1 : tensor<1x1x1x?x?xi32>) -> tensor<1x1x1x?x?xi32>
  return %0 : tensor<1x1x1x?x?xi32>
}

func.func @main() -> tensor<1x1x1x?x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %cast = tensor.cast %cst_0 : tensor<1x1x1x1x1xi32> to tensor<1x1x1x?x?xi32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x1x1x1xi32>, tensor<1x1x1x?x?xi32>) -> tensor<1x1x1x?x?xi32>
  return %0 : tensor<1x1x1x?x?xi32>
}
