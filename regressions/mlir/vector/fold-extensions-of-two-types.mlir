// invalid-ir  transform-interpreter / vectorize_children on vector.contract
// 'vector.contract' op failed to verify that lhs and rhs have same element type
//
// The operands of a `vector.contract` must have one element type. Extensions
// from two different types are folded into it all the same.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on vector.contract

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xbf16>, %arg1: tensor<1x1xf64>) -> tensor<1x1xf64> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %0 = linalg.batch_matvec ins(%arg0, %cst : tensor<1x1x1xbf16>, tensor<1x1xf32>) outs(%arg1 : tensor<1x1xf64>) -> tensor<1x1xf64>
  return %0 : tensor<1x1xf64>
}

func.func @main() -> tensor<1x1xf64> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xbf16>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xf64>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xbf16>, tensor<1x1xf64>) -> tensor<1x1xf64>
  return %0 : tensor<1x1xf64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op {fold_type_extensions_into_contract} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
