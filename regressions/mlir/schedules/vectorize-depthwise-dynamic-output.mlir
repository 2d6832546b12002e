// invalid-ir  transform-interpreter / vectorize_and_forward_copies on arith.addi
// 'arith.addi' op gives a vector<-9223372036854775808x1x1xi32>, whose sizes are not all positive
//
// Once its cast is folded, the input of the convolution is static and its
// output is not. The marker for a dynamic size becomes the size of the vectors,
// and the result does not parse. A transform must leave valid IR, or fail.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: invalid-ir vectorize_and_forward_copies on arith.addi

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
// RUN:   --symbol-dce \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<?x1x1xi32>
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%cast, %arg0 : tensor<?x1x1xi32>, tensor<1x1xi32>) outs(%cast : tensor<?x1x1xi32>) -> tensor<?x1x1xi32>
  return %0 : tensor<?x1x1xi32>
}

func.func @main() -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<?x1x1xi32>
  return %0 : tensor<?x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
