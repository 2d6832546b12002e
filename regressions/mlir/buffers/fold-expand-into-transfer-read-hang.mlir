// timeout  transform-interpreter / memref_fold_memref_alias_ops
// still running after 10.0 s of CPU time
//
// The pattern that folds an expand_shape into a transfer_read builds the new
// indices before it finds that it does not apply, so the driver tries it for
// ever. A pattern that fails must leave the IR as it is. llvm-project#188964
// moves the checks first.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --one-shot-bufferize --transform-interpreter=entry-point=memref_fold_memref_alias_ops
// target: rewrite
// signature: timeout memref_fold_memref_alias_ops

// XFAIL: *
// RUN: timeout 1 mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=memref_fold_memref_alias_ops \
// RUN:   --symbol-dce

func.func @grouped_query(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xf32>, %arg2: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %expanded = tensor.expand_shape %arg0 [[0, 1], [2], [3]] output_shape [1, 1, 1, 1] : tensor<1x1x1xf32> into tensor<1x1x1x1xf32>
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>] ins(%expanded, %arg1 : tensor<1x1x1x1xf32>, tensor<1x1x1xf32>) outs(%arg2 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @grouped_query(%cst, %cst_0, %cst_1) : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.contract", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 1, 1, 1, 1] : !transform.any_op
    transform.yield
  }
  transform.named_sequence @memref_fold_memref_alias_ops(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
