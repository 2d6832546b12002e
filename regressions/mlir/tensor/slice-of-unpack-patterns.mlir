// invalid-ir  transform-interpreter / FoldUnpackWithExtractSliceOp on tensor.extract_slice
// expected 'tensor<1x1x2x1xi32>' for the packed domain value, got 'tensor<1x2x2x1xi32>'
//
// A slice is folded into an unpack although it cuts a dimension that is not
// tiled. A pattern must turn valid IR into valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: invalid-ir FoldUnpackWithExtractSliceOp on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x2x2xi32>, %arg1: tensor<1x2x2x1xi32>) -> tensor<1x1x2xi32> {
  %unpack = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [1] into %arg0 : tensor<1x2x2x1xi32> -> tensor<1x2x2xi32>
  %extracted_slice = tensor.extract_slice %unpack[0, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<1x2x2xi32> to tensor<1x1x2xi32>
  return %extracted_slice : tensor<1x1x2xi32>
}

func.func @main() -> tensor<1x1x2xi32> {
  %cst = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
  %cst_0 = arith.constant dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2x2xi32>, tensor<1x2x2x1xi32>) -> tensor<1x1x2xi32>
  return %0 : tensor<1x1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tensor_fold_into_pack_and_unpack(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
