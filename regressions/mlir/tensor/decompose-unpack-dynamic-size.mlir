// invalid-ir  transform-interpreter / DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack
// expected 1 offset values, got 2
//
// The pattern is for an unpack whose outer sizes are 1. With a dynamic size in
// the destination that is not tiled, it makes a slice with the wrong number of
// offsets.
//
// passes: --transform-interpreter=entry-point=linalg_decompose_pack_unpack
// target: rewrite
// signature: invalid-ir DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_decompose_pack_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1x1xi32>) -> tensor<1x1x?x1xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x1x?x1xi32>
  %unpack = linalg.unpack %arg0 outer_dims_perm = [0, 1, 3, 2] inner_dims_pos = [3] inner_tiles = [1] into %0 : tensor<1x1x1x1x1xi32> -> tensor<1x1x?x1xi32>
  return %unpack : tensor<1x1x?x1xi32>
}

func.func @main() -> tensor<1x1x?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1x1xi32>) -> tensor<1x1x?x1xi32>
  return %0 : tensor<1x1x?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @linalg_decompose_pack_unpack(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}
