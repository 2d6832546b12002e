// crash  transform-interpreter / RewriteExtOfBitCast on arith.extui
// died of signal 11 (Segmentation fault)
//
// The source of a bitcast may hold floats. The pattern builds its masks and
// shifts in that element type as if it were an integer, and damages memory. It
// may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=vector_rewrite_narrow_types
// target: rewrite
// signature: crash RewriteExtOfBitCast on arith.extui

// XFAIL: *
// RUN: timeout 10 mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_rewrite_narrow_types \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1xf16>) -> tensor<2xi16> {
  %0 = vector.bitcast %arg0 : vector<1xf16> to vector<2xi8>
  %1 = arith.extui %0 : vector<2xi8> to vector<2xi16>
  %2 = tensor.empty() : tensor<2xi16>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<2xi16>, tensor<2xi16>
  return %3 : tensor<2xi16>
}

func.func @main() -> tensor<2xi16> {
  %cst = arith.constant dense<1.000000e+00> : vector<1xf16>
  %0 = call @kernel(%cst) : (vector<1xf16>) -> tensor<2xi16>
  return %0 : tensor<2xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_rewrite_narrow_types(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}
