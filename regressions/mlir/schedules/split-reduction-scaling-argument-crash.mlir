// crash  transform-interpreter / split_reduction_by_scaling
// died of signal 11 (Segmentation fault)
//
// Scaling adds an operand that only gives a shape. Its block argument is put at
// the position of the reduction loop, which here is past the end of the list.
// The op may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=split_reduction_by_scaling
// target: rewrite
// signature: crash split_reduction_by_scaling
// features: tosa.reduce_max

// With threads, mlir-opt may hang as it aborts.
// XFAIL: *
// RUN: mlir-opt %s --mlir-disable-threading \
// RUN:   --transform-interpreter=entry-point=split_reduction_by_scaling \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<-2.000000e+00> : tensor<1x1x1x2xf16>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%cst : tensor<1x1x1x2xf16>) outs(%arg0 : tensor<1x1x1x1xf32>) {
  ^bb0(%in: f16, %out: f32):
    %cst_0 = arith.constant 1.000000e+00 : f32
    %1 = arith.addf %out, %cst_0 : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction_by_scaling(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 3, use_scaling_algorithm, use_alloc} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
