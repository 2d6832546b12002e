// invalid-ir  transform-interpreter / tile_reduction_using_for on linalg.reduce
// 'linalg.reduce' op init dimensions [1, -9223372036854775808, 1] doesn't match input dimensions after reduction [1, 1, 1]
//
// Operands of a structured op may differ in which sizes are static. The partial
// results take theirs from the inputs, and are merged into the init by a
// `linalg.reduce`, which wants them alike.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_for
// target: rewrite
// signature: invalid-ir tile_reduction_using_for on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_for \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x?x1xi8>) -> tensor<1x?x1xi8> {
  %cst = arith.constant dense<2> : tensor<1x1x1xi8>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>], iterator_types = ["parallel", "reduction", "parallel", "parallel"]} ins(%cst : tensor<1x1x1xi8>) outs(%arg0 : tensor<1x?x1xi8>) {
  ^bb0(%in: i8, %out: i8):
    %1 = arith.addi %out, %in : i8
    linalg.yield %1 : i8
  } -> tensor<1x?x1xi8>
  return %0 : tensor<1x?x1xi8>
}

func.func @main() -> tensor<1x?x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1xi8> to tensor<1x?x1xi8>
  %0 = call @kernel(%cast) : (tensor<1x?x1xi8>) -> tensor<1x?x1xi8>
  return %0 : tensor<1x?x1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
