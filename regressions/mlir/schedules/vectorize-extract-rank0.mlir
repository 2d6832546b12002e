// invalid-ir  transform-interpreter / vectorize_children on vector.gather
// 'vector.gather' op operand #2 must be vector of integer or index values, but got 'index'
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// gather whose indices are no vector.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on vector.gather
// symptom: invalid-ir vectorize_children on arith.subi
// symptom: invalid-ir vectorize_children on arith.maxnumf
// symptom: invalid-ir vectorize_and_forward_copies on vector.gather
// symptom: invalid-ir vectorize_extract on arith.mului_extended
// symptom: invalid-ir vectorize_extract on arith.cmpi
// symptom: invalid-ir vectorize_children on arith.minsi

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<index>, %arg1: tensor<1xi1>) -> tensor<i1> {
  %0 = tensor.empty() : tensor<i1>
  %1 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%arg0 : tensor<index>) outs(%0 : tensor<i1>) {
  ^bb0(%in: index, %out: i1):
    %extracted = tensor.extract %arg1[%in] : tensor<1xi1>
    linalg.yield %extracted : i1
  } -> tensor<i1>
  return %1 : tensor<i1>
}

func.func @main() -> tensor<i1> {
  %cst = arith.constant dense<0> : tensor<index>
  %cst_0 = arith.constant dense<true> : tensor<1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<index>, tensor<1xi1>) -> tensor<i1>
  return %0 : tensor<i1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
