// invalid-ir  transform-interpreter / tile_using_for
// offset 2 is out-of-bounds: 0 >= 0
//
// A tensor may have a size of 0. Tiling takes a slice of one, which the
// verifier rejects. A transform must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=tile_using_for
// target: rewrite
// signature: invalid-ir tile_using_for

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_using_for \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<?x1xi32>) -> tensor<1x1x0xi32> {
  %0 = tensor.empty() : tensor<1x1x0xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (0, d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x1xi32>) outs(%0 : tensor<1x1x0xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1x0xi32>
  return %1 : tensor<1x1x0xi32>
}

func.func @main() -> tensor<1x1x0xi32> {
  %cst = arith.constant dense<> : tensor<0x1xi32>
  %cast = tensor.cast %cst : tensor<0x1xi32> to tensor<?x1xi32>
  %0 = call @kernel(%cast) : (tensor<?x1xi32>) -> tensor<1x1x0xi32>
  return %0 : tensor<1x1x0xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
