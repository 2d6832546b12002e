// invalid-ir  transform-interpreter / split_reduction_by_scaling on linalg.generic
// 'linalg.generic' op expected type of bb argument #2 ('f32') to match element or self type of the corresponding operand ('i1')
//
// Scaling adds an operand that only gives a shape. Its block argument is not
// put where the operand is, so that the types of the two lists disagree.
//
// passes: --transform-interpreter=entry-point=split_reduction_by_scaling
// target: rewrite
// signature: invalid-ir split_reduction_by_scaling on linalg.*
// features: input0-reduced-earlier input0-reduced-last input1-reduced-earlier

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=split_reduction_by_scaling \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x2xf32>) -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<2x1xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg1, %cst : tensor<1x1x2xf32>, tensor<2x1xf32>) outs(%arg0 : tensor<1x1x1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cst_0 = arith.constant dense<[[[1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xf32>, tensor<1x1x2xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction_by_scaling(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 3, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
