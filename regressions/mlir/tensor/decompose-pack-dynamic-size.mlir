// crash  transform-interpreter / DecomposeOuterUnitDimsPackOpPattern on linalg.pack
// died of signal 11 (Segmentation fault)
//
// The marker of a dynamic size that is not tiled becomes a static size of an
// insert_slice, which then lacks an operand. A pass must not crash on valid IR.
//
// passes: --transform-interpreter=entry-point=linalg_decompose_pack_unpack
// target: rewrite
// signature: crash DecomposeOuterUnitDimsPackOpPattern on linalg.pack
// symptom: invalid-ir DecomposeOuterUnitDimsPackOpPattern on linalg.pack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_decompose_pack_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<?x1xi32>) -> tensor<?x1xi32> {
  %pack = linalg.pack %arg0 inner_dims_pos = [] inner_tiles = [] into %arg0 : tensor<?x1xi32> -> tensor<?x1xi32>
  return %pack : tensor<?x1xi32>
}

func.func @main() -> tensor<?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<?x1xi32>
  %0 = call @kernel(%cast) : (tensor<?x1xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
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
