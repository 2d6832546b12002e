// invalid-ir  transform-interpreter / insert_slice_to_copy on linalg.copy
// 'linalg.copy' op expected operand #0 rank (1) to match the result rank of indexing_map (2)
//
// The transform "always succeeds". For a source of lower rank than the slice,
// it copies between tensors of different ranks.
//
// passes: --transform-interpreter=entry-point=linalg_fold_unit_extent_dims_via_slices --transform-interpreter=entry-point=insert_slice_to_copy
// target: rewrite
// signature: invalid-ir insert_slice_to_copy on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_fold_unit_extent_dims_via_slices \
// RUN:   --transform-interpreter=entry-point=insert_slice_to_copy \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x2xi32>) outs(%arg0 : tensor<1x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

func.func @main() -> tensor<1x2xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x2xi32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @linalg_fold_unit_extent_dims_via_slices(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @insert_slice_to_copy(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.insert_slice", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.insert_slice_to_copy %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
