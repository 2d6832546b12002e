// invalid-ir  transform-interpreter / vectorize_extract on arith.select
// 'arith.select' op failed to verify that all of {true_value, false_value, result} have same type
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector of rank 0, and the other operands of the select stay scalars.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on arith.select

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: i32, %arg1: tensor<i32>) -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg1 : tensor<i32>) {
  ^bb0(%out: i32):
    %extracted = tensor.extract %cst[] : tensor<i32>
    %false = arith.constant false
    %1 = arith.select %false, %extracted, %arg0 : i32
    linalg.yield %1 : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = call @kernel(%c1_i32, %cst) : (i32, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
