// invalid-ir  transform-interpreter / decompose_conv
// expected type to be 'tensor<1x2x1x1xi32>' or a rank-reduced version. (size mismatch)
//
// An input may be larger than its windows reach. Where window and output have
// size 1, the input's dimension is dropped as if it had size 1 too.
//
// passes: --transform-interpreter=entry-point=decompose_conv
// target: rewrite
// signature: invalid-ir decompose_conv
// features: input1-reduced-earlier input1-reduced-last

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=decompose_conv \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x2x1x1xi32>) -> (tensor<1x1xi32>, tensor<1x1x1x1xi32>) {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = arith.addi %arg0, %cst : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %1 = linalg.pooling_nhwc_max {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg1, %arg0 : tensor<1x2x1x1xi32>, tensor<1x1xi32>) outs(%cst_0 : tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0, %1 : tensor<1x1xi32>, tensor<1x1x1x1xi32>
}

func.func @main() -> (tensor<1x1xi32>, tensor<1x1x1x1xi32>) {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<[[[[1]], [[2]]]]> : tensor<1x2x1x1xi32>
  %0:2 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, tensor<1x2x1x1xi32>) -> (tensor<1x1xi32>, tensor<1x1x1x1xi32>)
  return %0#0, %0#1 : tensor<1x1xi32>, tensor<1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @decompose_conv(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.pooling_nhwc_max", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
