// invalid-ir  transform-interpreter / rewrite_in_destination_passing_style
// offset 0 is out-of-bounds: 0 >= 0
//
// A pad becomes an insert into a filled tensor. For an empty tensor, that is a
// slice which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=rewrite_in_destination_passing_style
// target: rewrite
// signature: invalid-ir rewrite_in_destination_passing_style

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=rewrite_in_destination_passing_style \
// RUN:   --symbol-dce

func.func @kernel() -> tensor<0x1xi32> {
  %cst = arith.constant dense<> : tensor<0x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %cst low[0, 0] high[0, 0] {
  ^bb0(%arg0: index, %arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<0x1xi32> to tensor<0x1xi32>
  return %padded : tensor<0x1xi32>
}

func.func @main() -> tensor<0x1xi32> {
  %0 = call @kernel() : () -> tensor<0x1xi32>
  return %0 : tensor<0x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @rewrite_in_destination_passing_style(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.rewrite_in_destination_passing_style %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
