// invalid-ir  canonicalize / FoldTensorCastProducerOp on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// A `vector.mask` holds exactly one op. A cast is folded into a masked
// `transfer_write` as if that stood alone, and the cast of its result lands in
// the mask too.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --canonicalize
// target: rewrite
// signature: invalid-ir FoldTensorCastProducerOp on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --symbol-dce --canonicalize

func.func @kernel(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<?xi32>
  %1 = linalg.add ins(%arg0, %arg0 : tensor<?xi32>, tensor<?xi32>) outs(%0 : tensor<?xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %0 = call @kernel(%cast) : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.add", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1] : !transform.any_op
    transform.yield
  }
}
