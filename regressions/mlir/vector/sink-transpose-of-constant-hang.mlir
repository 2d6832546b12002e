// timeout  transform-interpreter / vector_sink_ops
// still running after 1.0 s of CPU time
//
// A transpose is moved past an elementwise op by transposing the constant on
// its other side. Where both operands are constants, it moves from one to the
// other for ever. A set of patterns must come to an end.
//
// passes: --transform-interpreter=entry-point=vector_sink_ops
// target: rewrite
// signature: timeout vector_sink_ops
// symptom: timeout vectorize_children

// XFAIL: *
// RUN: timeout 1 mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_sink_ops --symbol-dce

func.func @kernel() -> vector<1x1x1xi1> {
  %cst = arith.constant dense<1> : vector<1x1x1xi32>
  %0 = vector.transpose %cst, [1, 2, 0] : vector<1x1x1xi32> to vector<1x1x1xi32>
  %cst_0 = arith.constant dense<0> : vector<1x1x1xi32>
  %1 = arith.cmpi ne, %0, %cst_0 : vector<1x1x1xi32>
  return %1 : vector<1x1x1xi1>
}

func.func @main() -> tensor<1x1x1xi1> {
  %0 = call @kernel() : () -> vector<1x1x1xi1>
  %1 = vector.extract %0[0, 0, 0] : i1 from vector<1x1x1xi1>
  %from_elements = tensor.from_elements %1 : tensor<1x1x1xi1>
  return %from_elements : tensor<1x1x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_sink_ops(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield
  }
}
