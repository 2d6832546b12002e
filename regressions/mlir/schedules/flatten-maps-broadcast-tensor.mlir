// invalid-ir  transform-interpreter / flatten_elementwise on tensor.collapse_shape
// 'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  3.
//
// The op is to fail where it cannot flatten. It collapses a broadcast operand
// by the groups of the loops, which are more than its dimensions.
//
// passes: --transform-interpreter=entry-point=flatten_elementwise
// target: rewrite
// signature: invalid-ir flatten_elementwise on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=flatten_elementwise \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1 : tensor<1x1xf32>) outs(%arg0 : tensor<1x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    linalg.yield %cst : f32
  } -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xf32>, tensor<1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @flatten_elementwise(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
