// invalid-ir  transform-interpreter / vectorize_static on vector.multi_reduction
// 'vector.multi_reduction' op destination type 'vector<1x1xi32>' is incompatible with source type 'vector<1xi32>'
//
// The term of a reduction may be a `linalg.index`. That of the last loop is a
// vector of one dimension, and is reduced as if it had them all.
//
// passes: --transform-interpreter=entry-point=vectorize_static
// target: rewrite
// signature: invalid-ir vectorize_static on vector.multi_reduction
// symptom: wrong-result vectorize_static
// symptom: invalid-ir vectorize_children on vector.multi_reduction
// features: reduction

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_static \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x1x1xi32>) outs(%cst : tensor<1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %1 = linalg.index 2 : index
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.addi %out, %2 : i32
    linalg.yield %3 : i32
  } -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_static(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
