// invalid-ir  transform-interpreter / pack_greedily on linalg.generic
// 'linalg.generic' op invalid indexing maps are non-invertible: ((d0, d1, d2, d3, d4, d5, d6) -> (d3, d0, d3, d1, d4, d6, d3, d3, d6, d0, d3, d1, d4, d6))
//
// A contraction may have more loops than the three that are packed. The
// permutation that moves those three inward is not one, and the maps that it
// gives leave loops out.
//
// passes: --transform-interpreter=entry-point=pack_greedily
// target: rewrite
// signature: invalid-ir pack_greedily on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pack_greedily \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d3)>, affine_map<(d0, d1, d2, d3) -> (d1, d3, d2)>] ins(%arg0, %arg1 : tensor<1x1x1x1xi32>, tensor<1x1xi32>) outs(%arg2 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1x1xi32>, tensor<1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pack_greedily(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.contract", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.pack_greedily %op matmul_packed_sizes = [2, 2, 2] matmul_padded_sizes_next_multiple_of = [0, 0, 0] matmul_inner_dims_order = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
