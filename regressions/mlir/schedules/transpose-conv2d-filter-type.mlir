// invalid-ir  transform-interpreter / transpose_conv2d on linalg.yield
// 'linalg.yield' op type of yield operand 1 ('i64') doesn't match the element type of the enclosing linalg.generic op ('i32')
//
// The transposed filter gets the element type of the input, though a
// convolution casts each operand and they may differ.
//
// passes: --transform-interpreter=entry-point=transpose_conv2d
// target: rewrite
// signature: invalid-ir transpose_conv2d on linalg.yield

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=transpose_conv2d \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x1xi64>) -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi64>) outs(%cst : tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1xi64>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi64>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @transpose_conv2d(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.transpose_conv2d %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
