// invalid-ir  transform-interpreter / vectorize_children on arith.constant
// 'arith.constant' op has the type tensor<1x?xi8>, whose shape is not static
//
// The vectorizer's patterns fold x ^ x to a constant of dynamic shape, which the
// parser rejects. What a pass prints must parse again.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on arith.constant

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x?xi8>) -> tensor<1x?xi8> {
  %0 = arith.xori %arg0, %arg0 : tensor<1x?xi8>
  %1 = linalg.copy ins(%0 : tensor<1x?xi8>) outs(%0 : tensor<1x?xi8>) -> tensor<1x?xi8>
  return %1 : tensor<1x?xi8>
}

func.func @main() -> tensor<1x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1xi8> to tensor<1x?xi8>
  %0 = call @kernel(%cast) : (tensor<1x?xi8>) -> tensor<1x?xi8>
  return %0 : tensor<1x?xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
