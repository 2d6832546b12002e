// crash  transform-interpreter / VectorizationPattern on linalg.conv_1d_ncw_fcw
// died of signal 11 (Segmentation fault)
//
// A convolution casts its operands to the type of its output, which may be
// narrower. The vectorizer may leave such an op alone, but not crash.
//
// passes: --transform-interpreter=entry-point=vectorize_conv
// target: rewrite
// signature: crash VectorizationPattern on linalg.*
// features: compound-map input1-reduced-earlier input1-reduced-last

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_conv \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi1>, %arg1: tensor<1x1x1xi32>) -> tensor<1x1x1xi1> {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<1x1x1xi1>, tensor<1x1x1xi32>) outs(%arg0 : tensor<1x1x1xi1>) -> tensor<1x1x1xi1>
  return %0 : tensor<1x1x1xi1>
}

func.func @main() -> tensor<1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1xi1>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi1>, tensor<1x1x1xi32>) -> tensor<1x1x1xi1>
  return %0 : tensor<1x1x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_conv(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
