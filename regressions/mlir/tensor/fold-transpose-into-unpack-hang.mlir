// timeout  transform-interpreter / tensor_fold_into_pack_and_unpack
// still running after 10.0 s of CPU time
//
// A transpose that moves a tile's dimension cannot be folded into an unpack.
// With static sizes the patterns decline; with a dynamic one they never settle.
// A pattern that fails must leave the IR as it was.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: timeout tensor_fold_into_pack_and_unpack

// XFAIL: *
// RUN: timeout 10 mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x?x1x1xf16>) -> tensor<?x1x1xf16> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<?x1x1x1xf16>
  %transposed = linalg.transpose ins(%arg0 : tensor<1x?x1x1xf16>) outs(%0 : tensor<?x1x1x1xf16>) permutation = [1, 2, 3, 0] 
  %1 = tensor.empty(%c1) : tensor<?x1x1xf16>
  %unpack = linalg.unpack %transposed inner_dims_pos = [0] inner_tiles = [1] into %1 : tensor<?x1x1x1xf16> -> tensor<?x1x1xf16>
  return %unpack : tensor<?x1x1xf16>
}

func.func @main() -> tensor<?x1x1xf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf16>
  %cast = tensor.cast %cst : tensor<1x1x1x1xf16> to tensor<1x?x1x1xf16>
  %0 = call @kernel(%cast) : (tensor<1x?x1x1xf16>) -> tensor<?x1x1xf16>
  return %0 : tensor<?x1x1xf16>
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
