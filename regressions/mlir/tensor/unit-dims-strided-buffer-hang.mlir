// timeout  transform-interpreter / linalg_fold_unit_extent_dims_via_reshapes
// still running after 10.0 s of CPU time
//
// The patterns never settle on a generic that has both a plain and a strided
// buffer, so applying them does not end. A pattern that fails must leave the IR
// as it was.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-unknown-ops' --transform-interpreter=entry-point=linalg_fold_unit_extent_dims_via_reshapes
// target: rewrite
// signature: timeout linalg_fold_unit_extent_dims_via_reshapes

// XFAIL: *
// RUN: timeout 10 mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-unknown-ops' \
// RUN:   --transform-interpreter=entry-point=linalg_fold_unit_extent_dims_via_reshapes \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xbf16>) -> tensor<1x1xbf16> {
  %0 = "tosa.const"() <{values = dense<4.000000e+00> : tensor<1x1xbf16>}> : () -> tensor<1x1xbf16>
  %1 = tensor.empty() : tensor<1x1xbf16>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1 mod 2)>, affine_map<(d0, d1) -> (d0 mod 3, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0, %0 : tensor<1xbf16>, tensor<1x1xbf16>) outs(%1 : tensor<1x1xbf16>) {
  ^bb0(%in: bf16, %in_0: bf16, %out: bf16):
    linalg.yield %in : bf16
  } -> tensor<1x1xbf16>
  return %2 : tensor<1x1xbf16>
}

func.func @main() -> tensor<1x1xbf16> {
  %cst = arith.constant dense<1.923830e-01> : tensor<1xbf16>
  %0 = call @kernel(%cst) : (tensor<1xbf16>) -> tensor<1x1xbf16>
  return %0 : tensor<1x1xbf16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @linalg_fold_unit_extent_dims_via_reshapes(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}
