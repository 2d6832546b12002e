// invalid-ir  transform-interpreter / tile_pad on tensor.insert
// 'tensor.insert' op failed to verify that result type matches type of dest
//
// A transform must give values of the types that it replaces. A tiled pad has a
// static type for a dynamic one, which its user does not take.
//
// passes: --transform-interpreter=entry-point=tile_pad
// target: rewrite
// signature: invalid-ir tile_pad on tensor.insert

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_pad --symbol-dce

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg0 low[0] high[%c0] {
  ^bb0(%arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1xi32> to tensor<?xi32>
  %inserted = tensor.insert %c1_i32 into %padded[%c0] : tensor<?xi32>
  return %inserted : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<?xi32>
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
