// invalid-ir  transform-interpreter / flatten_elementwise on memref.collapse_shape
// 'memref.collapse_shape' op reassociation index 2 is out of bounds
//
// The op is to fail where it cannot flatten. It collapses a broadcast buffer by
// the groups of the loops, which are more than its dimensions.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=flatten_elementwise
// target: rewrite
// signature: invalid-ir flatten_elementwise on memref.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=flatten_elementwise --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<1x1x1xi32> {
  %0 = tensor.empty() : tensor<1x1x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1xi32>) outs(%0 : tensor<1x1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1x1xi32>
  return %1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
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
