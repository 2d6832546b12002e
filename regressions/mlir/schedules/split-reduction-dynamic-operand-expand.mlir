// invalid-ir  transform-interpreter / split_reduction on tensor.expand_shape
// 'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of -9223372036854775806
//
// One operand gives the reduction a static size, and another has it dynamic.
// The marker for a dynamic size is divided by the split factor, as if it were
// one.
//
// passes: --transform-interpreter=entry-point=split_reduction
// target: rewrite
// signature: invalid-ir split_reduction on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=split_reduction \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<3x1xi32>, %arg1: tensor<?x1xi32>, %arg2: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg0, %arg1 : tensor<3x1xi32>, tensor<?x1xi32>) outs(%arg2 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %cst_0 = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %cast = tensor.cast %cst_0 : tensor<3x1xi32> to tensor<?x1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cast, %cst_1) : (tensor<3x1xi32>, tensor<?x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 3, insert_split_dimension = 0} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
