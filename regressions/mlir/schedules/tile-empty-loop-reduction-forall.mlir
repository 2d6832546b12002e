// crash  transform-interpreter / tile_reduction_using_forall
// died of signal 11 (Segmentation fault)
//
// A loop of size 0 is valid, and is not the one that is tiled. Here a cast
// hides that size. Tiling may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall
// target: rewrite
// signature: crash tile_reduction_using_forall

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xf16>, %arg1: tensor<1x0x1xf32>) -> tensor<1x0x1xf32> {
  %cst = arith.constant dense<> : tensor<1x0x1xf16>
  %cast = tensor.cast %cst : tensor<1x0x1xf16> to tensor<1x?x1xf16>
  %0 = linalg.batch_matmul ins(%cast, %arg0 : tensor<1x?x1xf16>, tensor<1x1x1xf16>) outs(%arg1 : tensor<1x0x1xf32>) -> tensor<1x0x1xf32>
  return %0 : tensor<1x0x1xf32>
}

func.func @main() -> tensor<1x0x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf16>
  %cst_0 = arith.constant dense<> : tensor<1x0x1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xf16>, tensor<1x0x1xf32>) -> tensor<1x0x1xf32>
  return %0 : tensor<1x0x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.batch_matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
