// crash  transform-interpreter / rewrite_in_destination_passing_style
// died of signal 11 (Segmentation fault)
//
// A pad with a dynamic result type is valid, and `tensor.pad` is among the ops
// that the transform lists as supported.
//
// passes: --transform-interpreter=entry-point=rewrite_in_destination_passing_style
// target: rewrite
// signature: crash rewrite_in_destination_passing_style

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=rewrite_in_destination_passing_style \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg0 low[%c0] high[0] {
  ^bb0(%arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1xi32> to tensor<?xi32>
  return %padded : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @rewrite_in_destination_passing_style(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.rewrite_in_destination_passing_style %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
