// invalid-ir  transform-interpreter / vectorize_pad
// type of return operand 0 ('tensor<1xi32>') doesn't match function result type ('tensor<?xi32>') in function @kernel
//
// A transform must give values of the types that it replaces. A vectorized pad
// of a cast has a static type for a dynamic one.
//
// passes: --transform-interpreter=entry-point=vectorize_pad
// target: rewrite
// signature: invalid-ir vectorize_pad
// symptom: invalid-ir vectorize_pad on tensor.expand_shape
// symptom: invalid-ir vectorize_pad on tensor.insert_slice
// symptom: invalid-ir vectorize_pad on tensor.collapse_shape
// symptom: invalid-ir vectorize_pad on arith.extf
// symptom: invalid-ir vectorize_pad on tensor.insert

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_pad \
// RUN:   --symbol-dce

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
  transform.named_sequence @vectorize_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1] : !transform.any_op
    transform.yield
  }
}
