// wrong-result  transform-interpreter / tile_affine_maps on linalg.generic
// introduces undefined behaviour: linalg.generic: [1] is out of the bounds [1]
//
// Tiling states no limit on indexing maps. A tile is too small where the map
// runs backwards, so the op reads out of bounds.
//
// passes: --transform-interpreter=entry-point=tile_affine_maps
// target: rewrite
// signature: wrong-result tile_affine_maps on linalg.*
// symptom: wrong-result tile_affine_maps on memref.subview

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %cst = arith.constant dense<1> : tensor<2xi8>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (-d0 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0, %cst : tensor<2xi8>, tensor<2xi8>) outs(%arg0 : tensor<2xi8>) {
  ^bb0(%in: i8, %in_0: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @main() -> tensor<2xi8> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = call @kernel(%cst) : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_affine_maps(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
