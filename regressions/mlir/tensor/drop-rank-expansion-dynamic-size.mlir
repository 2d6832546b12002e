// invalid-ir  transform-interpreter / DropRedundantRankExpansionOnInsertSliceOfExtractSlice on tensor.insert_slice
// expected type to be 'tensor<?x1xbf16>' or a rank-reduced version. (size mismatch)
//
// A slice of a dynamic size keeps its type when it is inserted at that size
// made static. A pass must leave valid IR.
//
// passes: --transform-interpreter=entry-point=tensor_drop_redundant_insert_slice_rank_expansion
// target: rewrite
// signature: invalid-ir DropRedundantRankExpansionOnInsertSliceOfExtractSlice on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_drop_redundant_insert_slice_rank_expansion \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xbf16>, %arg1: index, %arg2: tensor<1x1xbf16>) -> tensor<1x1xbf16> {
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0, %arg1] [%c1, 1] [1, 1] : tensor<1x1xbf16> to tensor<?x1xbf16>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg2[0, 0] [%c1, 1] [1, 1] : tensor<?x1xbf16> into tensor<1x1xbf16>
  return %inserted_slice : tensor<1x1xbf16>
}

func.func @main() -> tensor<1x1xbf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xbf16>
  %c0 = arith.constant 0 : index
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xbf16>
  %0 = call @kernel(%cst, %c0, %cst_0) : (tensor<1x1xbf16>, index, tensor<1x1xbf16>) -> tensor<1x1xbf16>
  return %0 : tensor<1x1xbf16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tensor_drop_redundant_insert_slice_rank_expansion(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}
