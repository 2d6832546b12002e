// invalid-ir  transform-interpreter / vectorize_extract on arith.mulsi_extended
// 'arith.mulsi_extended' op failed to verify that all of {lhs, rhs, low, high} have same type
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector op among scalars. A transform must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on arith.mulsi_extended

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<i8>) -> tensor<i8> {
  %c0_i8 = arith.constant 0 : i8
  %0:2 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%arg0 : tensor<i8>) outs(%arg0, %arg0 : tensor<i8>, tensor<i8>) {
  ^bb0(%in: i8, %out: i8, %out_0: i8):
    %extracted = tensor.extract %arg0[] : tensor<i8>
    %low, %high = arith.mulsi_extended %c0_i8, %extracted : i8
    linalg.yield %low, %in : i8, i8
  } -> (tensor<i8>, tensor<i8>)
  return %0#1 : tensor<i8>
}

func.func @main() -> tensor<i8> {
  %cst = arith.constant dense<1> : tensor<i8>
  %0 = call @kernel(%cst) : (tensor<i8>) -> tensor<i8>
  return %0 : tensor<i8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
