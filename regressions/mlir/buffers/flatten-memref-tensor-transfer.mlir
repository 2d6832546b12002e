// crash  flatten-memref / MemRefRewritePattern on vector.transfer_write
// died of signal 11 (Segmentation fault)
//
// The pass takes the destination of every vector.transfer_write to be a memref,
// and crashes on a tensor. A pass must not crash on valid IR.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --symbol-dce --flatten-memref

func.func @kernel() -> tensor<1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty() : tensor<1x1xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %0 = call @kernel() : () -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.fill", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 1] : !transform.any_op
    transform.yield
  }
}
