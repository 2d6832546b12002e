// invalid-ir  canonicalize / InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice
// 'tensor.cast' op operand type 'tensor<?x2x1x1x1xi32>' and result type 'tensor<1x?x1x1x2xi32>' are cast incompatible
//
// Once a size has become constant, the source type of a rank-reducing
// parallel_insert_slice is rebuilt without regard to which dimensions the op
// dropped. A pass must turn valid IR into valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall --canonicalize
// target: rewrite
// signature: invalid-ir InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce --canonicalize

func.func @kernel(%arg0: tensor<1x1x2x1x2xi32>, %arg1: tensor<1x?x1x1x2xi32>) -> tensor<1x?x1x1x2xi32> {
  %0 = tensor.empty() : tensor<1x2x1xi32>
  %1 = linalg.pooling_ndhwc_min {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>} ins(%arg0, %0 : tensor<1x1x2x1x2xi32>, tensor<1x2x1xi32>) outs(%arg1 : tensor<1x?x1x1x2xi32>) -> tensor<1x?x1x1x2xi32>
  return %1 : tensor<1x?x1x1x2xi32>
}

func.func @main() -> tensor<1x?x1x1x2xi32> {
  %cst = arith.constant dense<[[[[[1, 2]], [[3, 4]]]]]> : tensor<1x1x2x1x2xi32>
  %cst_0 = arith.constant dense<[[[[[1, 2]]]]]> : tensor<1x1x1x1x2xi32>
  %cast = tensor.cast %cst_0 : tensor<1x1x1x1x2xi32> to tensor<1x?x1x1x2xi32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x1x2x1x2xi32>, tensor<1x?x1x1x2xi32>) -> tensor<1x?x1x1x2xi32>
  return %0 : tensor<1x?x1x1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.pooling_ndhwc_min", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 0, 0, 0, 2, 2, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
