// invalid-ir  transform-interpreter / vectorize_extract on arith.divsi
// 'arith.divsi' op requires the same type for all operands and results
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector of rank 0, and the other operand of its user stays a scalar.
//
// passes: --linalg-inline-scalar-operands --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on arith.divsi

// XFAIL: *
// RUN: mlir-opt %s --linalg-inline-scalar-operands \
// RUN:   --transform-interpreter=entry-point=vectorize_extract --symbol-dce

func.func @kernel(%arg0: tensor<i64>, %arg1: tensor<i64>) -> tensor<i64> {
  %c2_i64 = arith.constant 2 : i64
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%arg1 : tensor<i64>) outs(%arg0 : tensor<i64>) {
  ^bb0(%in: i64, %out: i64):
    %1 = arith.divsi %in, %c2_i64 : i64
    linalg.yield %1 : i64
  } -> tensor<i64>
  return %0 : tensor<i64>
}

func.func @main() -> tensor<i64> {
  %cst = arith.constant dense<1> : tensor<i64>
  %cst_0 = arith.constant dense<1> : tensor<i64>
  %0 = call @kernel(%cst, %cst_0) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %0 : tensor<i64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
