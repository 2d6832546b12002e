// crash  transform-interpreter / DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack
// died of signal 11 (Segmentation fault)
//
// The marker of a dynamic size that is not tiled becomes a static size of an
// insert_slice, which then lacks an operand. A pass must not crash on valid IR.
// The unpack is blamed since its pattern runs first, and leaves the invalid
// slice of decompose-unpack-dynamic-size.
//
// passes: --transform-interpreter=entry-point=linalg_decompose_pack_unpack
// target: rewrite
// signature: crash DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_decompose_pack_unpack \
// RUN:   --symbol-dce

func.func @causal(%arg0: tensor<1x?x1xf32>, %arg1: index) -> tensor<1x?x1xf32> {
  %0 = tensor.empty(%arg1) : tensor<1x1x?x1xf32>
  %pack = linalg.pack %arg0 outer_dims_perm = [0, 2, 1] inner_dims_pos = [2] inner_tiles = [1] into %0 : tensor<1x?x1xf32> -> tensor<1x1x?x1xf32>
  %unpack = linalg.unpack %pack outer_dims_perm = [0, 2, 1] inner_dims_pos = [2] inner_tiles = [1] into %arg0 : tensor<1x1x?x1xf32> -> tensor<1x?x1xf32>
  return %unpack : tensor<1x?x1xf32>
}

func.func @main() -> tensor<1x?x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cast = tensor.cast %cst : tensor<1x1x1xf32> to tensor<1x?x1xf32>
  %c1 = arith.constant 1 : index
  %0 = call @causal(%cast, %c1) : (tensor<1x?x1xf32>, index) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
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
