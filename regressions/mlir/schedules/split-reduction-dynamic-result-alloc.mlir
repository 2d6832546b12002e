// invalid-ir  transform-interpreter / split_reduction on bufferization.alloc_tensor
// 'bufferization.alloc_tensor' op incorrect number of dynamic sizes, has 0, expected 1
//
// Only the size of the reduction must be static. A dynamic parallel size goes
// into the type of the partial results, whose `alloc_tensor` gets no operand
// for it.
//
// passes: --transform-interpreter=entry-point=split_reduction
// target: rewrite
// signature: invalid-ir split_reduction on bufferization.alloc_tensor

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=split_reduction \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x2xf32>, %arg1: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x1x2xf32>) outs(%arg1 : tensor<1x1x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x?xf32>
  return %0 : tensor<1x1x?xf32>
}

func.func @main() -> tensor<1x1x?xf32> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cast = tensor.cast %cst_0 : tensor<1x1x1xf32> to tensor<1x1x?xf32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x1x2xf32>, tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %0 : tensor<1x1x?xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0, use_alloc} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
