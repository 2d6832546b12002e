// invalid-ir  transform-interpreter / tile_reduction_using_forall on linalg.reduce
// 'linalg.reduce' op init dimensions [1, 1, 1] doesn't match input dimensions after reduction [-9223372036854775808, 1, 1]
//
// Operands of a structured op may differ in which sizes are static. The partial
// results take theirs from the inputs, and are merged into the init by a
// `linalg.reduce`, which wants them alike.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall
// target: rewrite
// signature: invalid-ir tile_reduction_using_forall on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<?x1x1xi32>, %arg1: tensor<1x1x1xi32>, %arg2: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %0 = linalg.conv_1d_ncw_fcw {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg2 : tensor<?x1x1xi32>, tensor<1x1x1xi32>) outs(%arg1 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<?x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cast, %cst_0, %cst_1) : (tensor<?x1x1xi32>, tensor<1x1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_1d_ncw_fcw", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op reduction_dims = [3] by num_threads = [0, 0, 0, 2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
