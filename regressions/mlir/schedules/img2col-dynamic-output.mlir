// invalid-ir  transform-interpreter / convert_conv2d_to_img2col on tensor.empty
// 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
//
// The transform checks that input and filter are static, and takes its sizes
// from the output, which need not be.
//
// passes: --transform-interpreter=entry-point=convert_conv2d_to_img2col
// target: rewrite
// signature: invalid-ir convert_conv2d_to_img2col on tensor.empty
// symptom: invalid-ir convert_conv2d_to_img2col on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=convert_conv2d_to_img2col \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x?x1xi32>) -> tensor<1x1x?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%cst, %cst : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) outs(%arg0 : tensor<1x1x?x1xi32>) -> tensor<1x1x?x1xi32>
  return %0 : tensor<1x1x?x1xi32>
}

func.func @main() -> tensor<1x1x?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1x1xi32> to tensor<1x1x?x1xi32>
  %0 = call @kernel(%cast) : (tensor<1x1x?x1xi32>) -> tensor<1x1x?x1xi32>
  return %0 : tensor<1x1x?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @convert_conv2d_to_img2col(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:2 = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
