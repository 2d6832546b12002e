// wrong-result  transform-interpreter / split_reduction on tensor.expand_shape
// introduces undefined behaviour: tensor.expand_shape: [2, -4611686018427387904, 1] is no expansion of [2, 1]
//
// The marker for a dynamic size is divided by the split factor, as if it were a
// size. An `expand_shape` then gets a negative size.
//
// passes: --transform-interpreter=entry-point=split_reduction
// target: rewrite
// signature: wrong-result split_reduction on tensor.expand_shape
// symptom: invalid-ir split_reduction on tensor.expand_shape
// symptom: invalid-ir split_reduction on tensor.empty
// symptom: invalid-ir split_reduction on bufferization.alloc_tensor

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<2x1xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<?x?xi32>) -> tensor<2x1xi32> {
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>] ins(%arg1, %arg2 : tensor<2x2xi32>, tensor<?x?xi32>) outs(%arg0 : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %cst_0 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %cst_1 = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %cast = tensor.cast %cst_1 : tensor<2x1xi32> to tensor<?x?xi32>
  %0 = call @kernel(%cst, %cst_0, %cast) : (tensor<2x1xi32>, tensor<2x2xi32>, tensor<?x?xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.contract", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
