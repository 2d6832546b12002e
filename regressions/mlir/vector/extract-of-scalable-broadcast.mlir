// invalid-ir  transform-interpreter / vectorize_conv on vector.broadcast
// 'vector.broadcast' op dimension mismatch ([1] vs. 1)
//
// A broadcast to a scalable vector is folded into one from a scalable to a
// fixed size. A pass must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --transform-interpreter=entry-point=vectorize_conv
// target: rewrite
// signature: invalid-ir vectorize_conv on vector.broadcast

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --transform-interpreter=entry-point=vectorize_conv --symbol-dce

func.func @kernel(%arg0: i64, %arg1: tensor<1x1x1xi64>, %arg2: tensor<1x1x1xi64>, %arg3: tensor<1xi64>) -> (tensor<1xi64>, tensor<1x1x1xi64>) {
  %c1_i64 = arith.constant 1 : i64
  %c0_i64 = arith.constant 0 : i64
  %0 = scf.for %arg4 = %c0_i64 to %arg0 step %c1_i64 iter_args(%arg5 = %arg3) -> (tensor<1xi64>)  : i64 {
    %c1 = arith.constant 1 : index
    %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg5 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %arg4 : i64
    } -> tensor<1xi64>
    %inserted_slice = tensor.insert_slice %2 into %arg5[%c1] [1] [1] : tensor<1xi64> into tensor<1xi64>
    scf.yield %inserted_slice : tensor<1xi64>
  }
  %1 = linalg.pooling_nwc_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg1, %arg3 : tensor<1x1x1xi64>, tensor<1xi64>) outs(%arg2 : tensor<1x1x1xi64>) -> tensor<1x1x1xi64>
  return %0, %1 : tensor<1xi64>, tensor<1x1x1xi64>
}

func.func @main() -> (tensor<1xi64>, tensor<1x1x1xi64>) {
  %c-2_i64 = arith.constant -2 : i64
  %cst = arith.constant dense<1> : tensor<1x1x1xi64>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi64>
  %cst_1 = arith.constant dense<1> : tensor<1xi64>
  %0:2 = call @kernel(%c-2_i64, %cst, %cst_0, %cst_1) : (i64, tensor<1x1x1xi64>, tensor<1x1x1xi64>, tensor<1xi64>) -> (tensor<1xi64>, tensor<1x1x1xi64>)
  return %0#0, %0#1 : tensor<1xi64>, tensor<1x1x1xi64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [[1]] : !transform.any_op
    transform.yield
  }
  transform.named_sequence @vectorize_conv(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op {flatten_1d_depthwise_conv} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
