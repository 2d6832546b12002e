// wrong-result  transform-interpreter / vectorize_and_forward_copies on vector.transfer_write
// introduces undefined behaviour: vector.transfer_write: [9, 0] is out of the bounds [9, 2]
//
// A transfer that is marked `in_bounds` must stay in bounds. A pad of a dynamic
// source with low padding becomes a write that is marked as in bounds, and is
// not.
//
// passes: --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: wrong-result vectorize_and_forward_copies on vector.transfer_write

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<?x2xi8>) -> tensor<9x2xi8> {
  %alloc = memref.alloc() : memref<7x2xi8>
  %c1_i8 = arith.constant 1 : i8
  %padded = tensor.pad %arg0 low[2, 0] high[0, 0] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %c1_i8 : i8
  } : tensor<?x2xi8> to tensor<9x2xi8>
  %alloc_0 = memref.alloc() : memref<7x2xi8>
  memref.copy %alloc, %alloc_0 : memref<7x2xi8> to memref<7x2xi8>
  return %padded : tensor<9x2xi8>
}

func.func @main() -> tensor<9x2xi8> {
  %cst = arith.constant dense<[[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12], [13, 14]]> : tensor<7x2xi8>
  %cast = tensor.cast %cst : tensor<7x2xi8> to tensor<?x2xi8>
  %0 = call @kernel(%cast) : (tensor<?x2xi8>) -> tensor<9x2xi8>
  return %0 : tensor<9x2xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
