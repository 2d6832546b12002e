// invalid-ir  one-shot-bufferize on memref.expand_shape
// 'memref.expand_shape' op rank 0 memrefs can only be extended/collapsed with/from ones
//
// Fusion with `apply_cleanup` moves a slice above an `expand_shape` of rank 0,
// and gives that a dynamic size. The tensor op verifies, but the memref op that
// it becomes does not.
//
// passes: --transform-interpreter=entry-point=fuse_producers --one-shot-bufferize
// target: rewrite
// signature: invalid-ir one-shot-bufferize on memref.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=fuse_producers \
// RUN:   --symbol-dce --one-shot-bufferize

func.func @kernel(%arg0: tensor<i32>) -> tensor<1xi32> {
  %expanded = tensor.expand_shape %arg0 [] output_shape [1] : tensor<i32> into tensor<1xi32>
  %0 = tensor.empty() : tensor<1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%expanded : tensor<1xi32>) outs(%0 : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = call @kernel(%cst) : (tensor<i32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
