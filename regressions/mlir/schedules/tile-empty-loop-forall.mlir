// crash  transform-interpreter / tile_using_forall
// died of signal 11 (Segmentation fault)
//
// A loop of size 0 is valid, and is not the one that is tiled. Here a cast
// hides that size. Tiling may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=tile_using_forall
// target: rewrite
// signature: crash tile_using_forall

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_using_forall \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x?x1xi32>) -> tensor<1x1x1x?x1xi32> {
  %cst = arith.constant dense<> : tensor<1x1x0x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x0x1xi32> to tensor<1x1x?x1xi32>
  %broadcasted = linalg.broadcast ins(%cast : tensor<1x1x?x1xi32>) outs(%arg0 : tensor<1x1x1x?x1xi32>) dimensions = [0] 
  return %broadcasted : tensor<1x1x1x?x1xi32>
}

func.func @main() -> tensor<1x1x1x?x1xi32> {
  %cst = arith.constant dense<> : tensor<1x1x1x0x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1x0x1xi32> to tensor<1x1x1x?x1xi32>
  %0 = call @kernel(%cast) : (tensor<1x1x1x?x1xi32>) -> tensor<1x1x1x?x1xi32>
  return %0 : tensor<1x1x1x?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op tile_sizes [2, 0, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
