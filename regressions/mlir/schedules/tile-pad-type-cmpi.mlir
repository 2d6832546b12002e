// invalid-ir  transform-interpreter / tile_pad on arith.cmpi
// 'arith.cmpi' op failed to verify that result type has i1 element type and same shape as operands
//
// A transform must give values of the types that it replaces. A tiled pad has a
// static type for a dynamic one, which its user does not take.
//
// passes: --transform-interpreter=entry-point=tile_pad
// target: rewrite
// signature: invalid-ir tile_pad on arith.cmpi

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_pad --symbol-dce

func.func @kernel(%arg0: tensor<?x1xi32>) -> tensor<?x1xi1> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %cst low[0, 0] high[%c0, 0] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1x1xi32> to tensor<?x1xi32>
  %0 = arith.cmpi eq, %padded, %arg0 : tensor<?x1xi32>
  return %0 : tensor<?x1xi1>
}

func.func @main() -> tensor<?x1xi1> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<?x1xi32>
  %0 = call @kernel(%cast) : (tensor<?x1xi32>) -> tensor<?x1xi1>
  return %0 : tensor<?x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
