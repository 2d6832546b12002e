// invalid-ir  transform-interpreter / DecomposeOuterUnitDimsPackOpPattern on linalg.pack
// expected type to be 'tensor<1x1x1xi32>' or a rank-reduced version. (size mismatch)
//
// A size that is not tiled may be dynamic in the source of a pack and static in
// its destination. The transposed source keeps the dynamic size, and is
// inserted as a slice of the static one. A pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=linalg_decompose_pack_unpack
// target: rewrite
// signature: invalid-ir DecomposeOuterUnitDimsPackOpPattern on linalg.pack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_decompose_pack_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x?xi32>) -> tensor<1x1x1xi32> {
  %0 = tensor.empty() : tensor<1x1x1xi32>
  %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [1] into %0 : tensor<1x?xi32> -> tensor<1x1x1xi32>
  return %pack : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x?xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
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
