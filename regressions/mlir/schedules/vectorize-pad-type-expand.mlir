// invalid-ir  transform-interpreter / vectorize_pad on tensor.expand_shape
// 'tensor.expand_shape' op expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic
//
// A transform must give values of the types that it replaces. A vectorized pad
// of a cast has a static type for a dynamic one, which its user does not take.
//
// passes: --transform-interpreter=entry-point=vectorize_pad
// target: rewrite
// signature: invalid-ir vectorize_pad on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_pad \
// RUN:   --symbol-dce

func.func @kernel() -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<?x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %cast low[0, 0] high[0, 0] {
  ^bb0(%arg0: index, %arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<?x1xi32> to tensor<?x1xi32>
  %expanded = tensor.expand_shape %padded [[0, 1], [2]] output_shape [1, 1, 1] : tensor<?x1xi32> into tensor<?x1x1xi32>
  return %expanded : tensor<?x1x1xi32>
}

func.func @main() -> tensor<?x1x1xi32> {
  %0 = call @kernel() : () -> tensor<?x1x1xi32>
  return %0 : tensor<?x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 1] : !transform.any_op
    transform.yield
  }
}
