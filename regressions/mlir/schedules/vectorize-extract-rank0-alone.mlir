// invalid-ir  transform-interpreter / vectorize_extract on vector.gather
// 'vector.gather' op operand #2 must be vector of integer or index values, but got 'index'
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// gather whose indices are no vector.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on vector.gather

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<i32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg1 : tensor<i32>) {
  ^bb0(%out: i32):
    %c0 = arith.constant 0 : index
    %extracted = tensor.extract %arg0[%c0] : tensor<1xi32>
    linalg.yield %extracted : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<i32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<i32>) -> tensor<i32>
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
