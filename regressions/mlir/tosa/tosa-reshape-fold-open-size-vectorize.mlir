// invalid-ir  transform-interpreter / vectorize_children on tosa.const
// 'tosa.const' op failed to verify that all of {values, output} have same shape
//
// A size of -1 in a reshape stands for what is left. The vectorizer's patterns
// fold the reshape of a constant, and the folder takes the -1 for a size.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on tosa.const

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x2x1xi32>) -> tensor<1x2x1xi1> {
  %0 = tensor.empty() : tensor<1xi32>
  %1 = linalg.pooling_nwc_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %0 : tensor<1x2x1xi32>, tensor<1xi32>) outs(%arg0 : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  %2 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = tosa.const_shape  {values = dense<[1, 2, -1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %4 = tosa.reshape %2, %3 : (tensor<2xi32>, !tosa.shape<3>) -> tensor<1x2x1xi32>
  %5 = tosa.equal %1, %4 : (tensor<1x2x1xi32>, tensor<1x2x1xi32>) -> tensor<1x2x1xi1>
  return %5 : tensor<1x2x1xi1>
}

func.func @main() -> tensor<1x2x1xi1> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x2x1xi32>) -> tensor<1x2x1xi1>
  return %0 : tensor<1x2x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
