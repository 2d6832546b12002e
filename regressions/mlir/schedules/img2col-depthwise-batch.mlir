// invalid-ir  transform-interpreter / convert_conv2d_to_img2col on linalg.batch_matvec
// 'linalg.batch_matvec' op inferred input/output operand #1 has shape's dimension #0 to be 2, but found 1
//
// A depthwise convolution has one filter for all of its batch. It becomes a
// `batch_matvec` over batch and channels together, with a filter that has only
// the channels.
//
// passes: --transform-interpreter=entry-point=convert_conv2d_to_img2col
// target: rewrite
// signature: invalid-ir convert_conv2d_to_img2col on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=convert_conv2d_to_img2col \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x1x1x1xi32>, %arg1: tensor<1x1x1xi32>) -> tensor<2x1x1x1xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x1x1x1xi32>, tensor<1x1x1xi32>) outs(%arg0 : tensor<2x1x1x1xi32>) -> tensor<2x1x1x1xi32>
  return %0 : tensor<2x1x1x1xi32>
}

func.func @main() -> tensor<2x1x1x1xi32> {
  %cst = arith.constant dense<[[[[1]]], [[[2]]]]> : tensor<2x1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x1x1x1xi32>, tensor<1x1x1xi32>) -> tensor<2x1x1x1xi32>
  return %0 : tensor<2x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @convert_conv2d_to_img2col(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.depthwise_conv_2d_nhwc_hwc", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:2 = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
