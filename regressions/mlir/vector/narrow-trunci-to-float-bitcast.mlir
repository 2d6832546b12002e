// invalid-ir  transform-interpreter / RewriteBitCastOfTruncI on vector.bitcast
// 'arith.extui' op result #0 must be signless-fixed-width-integer-like, but got 'vector<1xf32>'
//
// A bitcast may give floats. The pattern extends its integers to that type with
// `arith.extui`. A pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_rewrite_narrow_types
// target: rewrite
// signature: invalid-ir RewriteBitCastOfTruncI on vector.bitcast

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_rewrite_narrow_types \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<8xi8>) -> tensor<1xf32> {
  %0 = arith.trunci %arg0 : vector<8xi8> to vector<8xi4>
  %1 = vector.bitcast %0 : vector<8xi4> to vector<2xi16>
  %2 = vector.bitcast %1 : vector<2xi16> to vector<1xf32>
  %3 = tensor.empty() : tensor<1xf32>
  %c0 = arith.constant 0 : index
  %4 = vector.transfer_write %2, %3[%c0] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32>
  return %4 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi8>
  %0 = call @kernel(%cst) : (vector<8xi8>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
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
