// crash  transform-interpreter / flatten_elementwise
// died of signal 11 (Segmentation fault)
//
// The op is to fail where it cannot flatten. It takes an index of 0 in a map
// for a loop, and crashes.
//
// passes: --transform-interpreter=entry-point=flatten_elementwise
// target: rewrite
// signature: crash flatten_elementwise

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=flatten_elementwise \
// RUN:   --symbol-dce

func.func @dequantized(%arg0: tensor<1x1x1xi8>) -> tensor<1x1x1xf32> {
  %0 = tensor.empty() : tensor<1x1x1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, 0)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1x1xi8>) outs(%0 : tensor<1x1x1xf32>) {
  ^bb0(%in: i8, %out: f32):
    %cst = arith.constant 1.000000e+00 : f32
    linalg.yield %cst : f32
  } -> tensor<1x1x1xf32>
  return %1 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %0 = call @dequantized(%cst) : (tensor<1x1x1xi8>) -> tensor<1x1x1xf32>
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
