// crash  transform-interpreter / fuse_producers
// died of signal 11 (Segmentation fault)
//
// A loop of size 0 is valid, and is not the one that is tiled. Here a cast
// hides that size. Tiling and fusing may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=fuse_producers
// target: rewrite
// signature: crash fuse_producers

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=fuse_producers \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<0xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<> : tensor<1x1x0xi32>
  %cast = tensor.cast %cst : tensor<1x1x0xi32> to tensor<1x1x?xi32>
  %extracted_slice = tensor.extract_slice %arg1[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1x1xi32>
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%cast, %arg0 : tensor<1x1x?xi32>, tensor<0xi32>) outs(%extracted_slice : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<> : tensor<0xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<0xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.contract", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
