// invalid-ir  flatten-memref / MemRefRewritePattern on vector.store
// 'vector.store' op source memref has lower rank than the vector to store
//
// The buffer of a vector.store becomes one-dimensional, while its vector keeps
// two dimensions. A pass must decline, or leave valid IR.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --one-shot-bufferize --transform-interpreter=entry-point=vector_lower_transfer --flatten-memref
// target: rewrite
// signature: invalid-ir MemRefRewritePattern on vector.store

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vector_lower_transfer \
// RUN:   --symbol-dce --flatten-memref

func.func @kernel(%arg0: tensor<1xf32>) -> tensor<1x1xf32> {
  %0 = tensor.empty() : tensor<1x1xf32>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<1xf32>) outs(%0 : tensor<1x1xf32>) dimensions = [0] 
  return %broadcasted : tensor<1x1xf32>
}

func.func @main() -> tensor<1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %0 = call @kernel(%cst) : (tensor<1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 1] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @vector_lower_transfer(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 99
    } : !transform.any_op
    transform.yield
  }
}
