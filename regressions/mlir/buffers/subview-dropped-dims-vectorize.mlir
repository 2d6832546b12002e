// crash  transform-interpreter / vectorize_and_forward_copies
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview may have strides. The vectorizer's patterns may leave
// one alone, but must not run out of memory.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: crash vectorize_and_forward_copies

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
// RUN:   --symbol-dce

func.func @kernel() -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %cst[0, 0, 0, 0, 0] [%c1, 1, 1, 1, 1] [1, 2, 1, 1, 1] : tensor<1x1x1x1x1xi32> to tensor<?x1x1xi32>
  return %extracted_slice : tensor<?x1x1xi32>
}

func.func @main() -> tensor<?x1x1xi32> {
  %0 = call @kernel() : () -> tensor<?x1x1xi32>
  return %0 : tensor<?x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
