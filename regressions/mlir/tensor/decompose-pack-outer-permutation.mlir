// invalid-ir  transform-interpreter / linalg_decompose_pack_unpack
// expected type to be 'tensor<2x1x1x2x2xi32>' or a rank-reduced version. (size mismatch)
//
// The pattern means to leave alone a pack that permutes untiled dimensions
// larger than 1, but lets this one through, and keeps them in their old order.
// A pass must turn valid IR into valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=linalg_decompose_pack_unpack
// target: rewrite
// signature: invalid-ir linalg_decompose_pack_unpack
// symptom: crash DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_decompose_pack_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x2x1x2xi32>) -> tensor<2x1x1x2x2xi32> {
  %0 = tensor.empty() : tensor<2x1x1x2x2xi32>
  %pack = linalg.pack %arg0 outer_dims_perm = [0, 2, 3, 1] inner_dims_pos = [3] inner_tiles = [2] into %0 : tensor<2x2x1x2xi32> -> tensor<2x1x1x2x2xi32>
  return %pack : tensor<2x1x1x2x2xi32>
}

func.func @main() -> tensor<2x1x1x2x2xi32> {
  %cst = arith.constant dense<[[[[1, 2]], [[3, 4]]], [[[5, 6]], [[7, 8]]]]> : tensor<2x2x1x2xi32>
  %0 = call @kernel(%cst) : (tensor<2x2x1x2xi32>) -> tensor<2x1x1x2x2xi32>
  return %0 : tensor<2x1x1x2x2xi32>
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
