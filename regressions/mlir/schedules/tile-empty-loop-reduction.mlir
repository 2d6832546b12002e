// crash  transform-interpreter / tile_reduction_using_for
// died of signal 11 (Segmentation fault)
//
// A loop of size 0 is valid, and is not the one that is tiled. Here a cast
// hides that size. Tiling may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_for
// target: rewrite
// signature: crash tile_reduction_using_for

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_for \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x0xi32>) -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x1x0xi32>
  %cast = tensor.cast %cst : tensor<1x1x0xi32> to tensor<1x1x?xi32>
  %0 = linalg.batch_reduce_matmul ins(%arg0, %cast : tensor<1x1x1xi32>, tensor<1x1x?xi32>) outs(%arg1 : tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi32>, tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.batch_reduce_matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_for %op reduction_dims = [0] by tile_sizes = [2, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
