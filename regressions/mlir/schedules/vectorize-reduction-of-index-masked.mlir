// invalid-ir  transform-interpreter / vectorize_masked on vector.multi_reduction
// 'vector.multi_reduction' op destination type 'vector<2xi1>' is incompatible with source type 'vector<1xi1>'
//
// The term of a reduction may be a `linalg.index`. That of the last loop is a
// vector of one dimension, and is reduced as if it had them all.
//
// passes: --transform-interpreter=entry-point=vectorize_masked
// target: rewrite
// signature: invalid-ir vectorize_masked on vector.multi_reduction

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x1xi1>, %arg1: tensor<2xi1>) -> tensor<2xi1> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x1xi1>) outs(%arg1 : tensor<2xi1>) {
  ^bb0(%in: i1, %out: i1):
    %1 = linalg.index 1 : index
    %2 = arith.index_cast %1 : index to i1
    %3 = arith.addi %out, %2 : i1
    linalg.yield %3 : i1
  } -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

func.func @main() -> tensor<2xi1> {
  %cst = arith.constant dense<[[true], [false]]> : tensor<2x1xi1>
  %cst_0 = arith.constant dense<[true, false]> : tensor<2xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x1xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [2, 1] : !transform.any_op
    transform.yield
  }
}
