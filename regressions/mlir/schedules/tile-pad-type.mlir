// invalid-ir  transform-interpreter / tile_pad
// type of return operand 0 ('tensor<1xi32>') doesn't match function result type ('tensor<?xi32>') in function @kernel
//
// A transform must give values of the types that it replaces. Tiling a pad of a
// cast gives a static type for a dynamic one.
//
// passes: --transform-interpreter=entry-point=tile_pad
// target: rewrite
// signature: invalid-ir tile_pad
// symptom: invalid-ir tile_pad on linalg.*
// symptom: invalid-ir tile_pad on tensor.expand_shape
// symptom: invalid-ir tile_pad on tensor.gather
// symptom: invalid-ir tile_pad on tensor.insert
// symptom: invalid-ir tile_pad on tensor.insert_slice
// symptom: invalid-ir tile_pad on vector.transfer_write
// features: compound-map input1-reduced-earlier linalg.softmax

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_pad --symbol-dce

func.func @kernel() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %cast low[0] high[0] {
  ^bb0(%arg0: index):
    tensor.yield %c1_i32 : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %padded : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %0 = call @kernel() : () -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
