// crash  simplify-depthwise-conv / SimplifyDepthwiseConvOp on linalg.depthwise_conv_2d_nhwc_hwcm
// died of signal 11 (Segmentation fault)
//
// The multiplier is 1 in the filter and dynamic in the output. The result is
// expanded again with sizes that are inferred from a static one, as if it were
// a value. A pass must not crash on valid IR.
//
// passes: --simplify-depthwise-conv
// target: rewrite
// signature: crash SimplifyDepthwiseConvOp on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --simplify-depthwise-conv

func.func @kernel(%arg0: tensor<1x1x1x1xi8>, %arg1: tensor<1x1x1x1x?xi8>) -> tensor<1x1x1x1x?xi8> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg0 : tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>) outs(%arg1 : tensor<1x1x1x1x?xi8>) -> tensor<1x1x1x1x?xi8>
  return %0 : tensor<1x1x1x1x?xi8>
}

func.func @main() -> tensor<1x1x1x1x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1x1xi8>
  %cast = tensor.cast %cst_0 : tensor<1x1x1x1x1xi8> to tensor<1x1x1x1x?xi8>
  %0 = call @kernel(%cst, %cast) : (tensor<1x1x1x1xi8>, tensor<1x1x1x1x?xi8>) -> tensor<1x1x1x1x?xi8>
  return %0 : tensor<1x1x1x1x?xi8>
}
