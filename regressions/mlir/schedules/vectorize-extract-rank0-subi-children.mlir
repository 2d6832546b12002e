// invalid-ir  transform-interpreter / vectorize_children on arith.subi
// 'arith.subi' op requires the same type for all operands and results
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector of rank 0, and the other operand of its user stays a scalar.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on arith.subi

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<i64>) -> tensor<i64> {
  %c1_i64 = arith.constant 1 : i64
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg0 : tensor<i64>) {
  ^bb0(%out: i64):
    %extracted = tensor.extract %arg0[] : tensor<i64>
    %1 = arith.subi %c1_i64, %extracted : i64
    linalg.yield %1 : i64
  } -> tensor<i64>
  return %0 : tensor<i64>
}

func.func @main() -> tensor<i64> {
  %cst = arith.constant dense<1> : tensor<i64>
  %0 = call @kernel(%cst) : (tensor<i64>) -> tensor<i64>
  return %0 : tensor<i64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op {vectorize_nd_extract} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
