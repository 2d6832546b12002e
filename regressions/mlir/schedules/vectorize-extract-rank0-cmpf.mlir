// invalid-ir  transform-interpreter / vectorize_extract on arith.cmpf
// 'arith.cmpf' op failed to verify that result type has i1 element type and same shape as operands
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector of rank 0, and the other operand of its user stays a scalar.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on arith.cmpf

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg0 : tensor<f32>) {
  ^bb0(%out: f32):
    %extracted = tensor.extract %arg1[] : tensor<f32>
    %cst = arith.constant 0.000000e+00 : f64
    %1 = arith.extf %extracted : f32 to f64
    %2 = arith.cmpf false, %cst, %1 : f64
    %3 = arith.sitofp %2 : i1 to f32
    linalg.yield %3 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @main() -> tensor<f32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<f32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<f32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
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
