// invalid-ir  transform-interpreter / transpose_conv2d on memref.alloc
// 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
//
// The transposed filter gets a `memref.alloc` with no operands, though a filter
// may have dynamic sizes.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=transpose_conv2d
// target: rewrite
// signature: invalid-ir transpose_conv2d on memref.alloc

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=transpose_conv2d --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1xi16>, %arg1: tensor<1x?x1x1xi16>, %arg2: tensor<1x1x1x1xi16>) -> tensor<1x1x1x1xi16> {
  %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<1x1x1x1xi16>, tensor<1x?x1x1xi16>) outs(%arg2 : tensor<1x1x1x1xi16>) -> tensor<1x1x1x1xi16>
  return %0 : tensor<1x1x1x1xi16>
}

func.func @main() -> tensor<1x1x1x1xi16> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi16>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1xi16>
  %cast = tensor.cast %cst_0 : tensor<1x1x1x1xi16> to tensor<1x?x1x1xi16>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1x1xi16>
  %0 = call @kernel(%cst, %cast, %cst_1) : (tensor<1x1x1x1xi16>, tensor<1x?x1x1xi16>, tensor<1x1x1x1xi16>) -> tensor<1x1x1x1xi16>
  return %0 : tensor<1x1x1x1xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @transpose_conv2d(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.transpose_conv2d %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
