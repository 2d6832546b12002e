// invalid-ir  transform-interpreter / tile_affine_maps on linalg.generic
// 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be greater than or equal to 2, but found 1
//
// Tiling states no limit on indexing maps. It takes a tile's size from the map
// of its last iteration, which is too small where the map runs backwards.
//
// passes: --transform-interpreter=entry-point=tile_affine_maps
// target: rewrite
// signature: invalid-ir tile_affine_maps on linalg.*
// symptom: wrong-result tile_affine_maps on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_affine_maps \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (0)>, affine_map<(d0) -> (-d0 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg1, %cst : tensor<2xi32>, tensor<2xi32>) outs(%arg0 : tensor<2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_affine_maps(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
