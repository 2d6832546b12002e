// crash  transform-interpreter / bufferize_to_allocation
// died of signal 11 (Segmentation fault)
//
// `tensor.pad` is among the ops that the transform lists as supported. It
// crashes on one whose result type is dynamic where its size is known.
//
// passes: --transform-interpreter=entry-point=bufferize_to_allocation
// target: rewrite
// signature: crash bufferize_to_allocation
// symptom: crash rewrite_in_destination_passing_style
// symptom: invalid-ir rewrite_in_destination_passing_style on arith.constant

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=bufferize_to_allocation \
// RUN:   --symbol-dce

func.func @kernel() -> tensor<?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<?x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %cast low[0, 0] high[0, 0] {
  ^bb0(%arg0: index, %arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<?x1xi32> to tensor<?x1xi32>
  return %padded : tensor<?x1xi32>
}

func.func @main() -> tensor<?x1xi32> {
  %0 = call @kernel() : () -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @bufferize_to_allocation(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !transform.any_op
    transform.yield
  }
}
