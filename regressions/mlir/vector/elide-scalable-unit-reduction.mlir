// invalid-ir  canonicalize / ElideUnitDimsInMultiDimReduction on vector.multi_reduction
// 'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)
//
// A reduction over `[1]` is elided as if that scalable size were 1. A pass must
// leave valid IR.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --canonicalize
// target: rewrite
// signature: invalid-ir ElideUnitDimsInMultiDimReduction on vector.multi_reduction

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --symbol-dce --canonicalize

func.func @kernel(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%arg1 : tensor<1x1x1x1xf32>) outs(%arg0 : tensor<1x1x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [2, 1, 1, 1, [1]] : !transform.any_op
    transform.yield
  }
}
