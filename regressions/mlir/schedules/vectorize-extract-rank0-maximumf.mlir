// invalid-ir  transform-interpreter / vectorize_extract on arith.maximumf
// 'arith.maximumf' op requires the same type for all operands and results
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector of rank 0, and the other operand of its user stays a scalar.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on arith.maximumf

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<f32>) -> tensor<f32> {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg0 : tensor<f32>) {
  ^bb0(%out: f32):
    %extracted = tensor.extract %arg0[] : tensor<f32>
    %1 = arith.maximumf %extracted, %cst : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @main() -> tensor<f32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<f32>
  %0 = call @kernel(%cst) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
