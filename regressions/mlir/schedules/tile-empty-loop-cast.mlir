// crash  transform-interpreter / tile_using_for
// died of signal 11 (Segmentation fault)
//
// A loop of size 0 is valid, and is not the one that is tiled. Here a cast
// hides that size. Tiling may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=tile_using_for
// target: rewrite
// signature: crash tile_using_for
// features: elementwise tensor.bitcast

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_using_for \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<0x1xi32>) -> tensor<1xi32> {
  %cast = tensor.cast %arg1 : tensor<0x1xi32> to tensor<?x1xi32>
  %reduced = linalg.reduce ins(%cast : tensor<?x1xi32>) outs(%arg0 : tensor<1xi32>) dimensions = [0] 
    (%in: i32, %init: i32) {
      linalg.yield %init : i32
    }
  return %reduced : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<> : tensor<0x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<0x1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.reduce", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
