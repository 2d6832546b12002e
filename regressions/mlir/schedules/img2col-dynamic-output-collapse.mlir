// invalid-ir  transform-interpreter / convert_conv2d_to_img2col on tensor.collapse_shape
// 'tensor.collapse_shape' op expected dimension 1 of collapsed type to be static value of 1
//
// The transform checks that input and filter are static, and takes its sizes
// from the output, which need not be. A transform must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=convert_conv2d_to_img2col
// target: rewrite
// signature: invalid-ir convert_conv2d_to_img2col on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=convert_conv2d_to_img2col \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1xi8>, %arg1: tensor<1x1x1x1xi8>, %arg2: tensor<1x1x1x?xi8>) -> tensor<1x1x1x?xi8> {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>) outs(%arg2 : tensor<1x1x1x?xi8>) -> tensor<1x1x1x?xi8>
  return %0 : tensor<1x1x1x?xi8>
}

func.func @main() -> tensor<1x1x1x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %cast = tensor.cast %cst_1 : tensor<1x1x1x1xi8> to tensor<1x1x1x?xi8>
  %0 = call @kernel(%cst, %cst_0, %cast) : (tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>, tensor<1x1x1x?xi8>) -> tensor<1x1x1x?xi8>
  return %0 : tensor<1x1x1x?xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @convert_conv2d_to_img2col(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:2 = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
