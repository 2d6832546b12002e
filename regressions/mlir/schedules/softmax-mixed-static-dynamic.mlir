// invalid-ir  transform-interpreter / decompose_softmax on linalg.generic
// 'linalg.generic' op expected type of operand #2 ('tensor<1x1x1x1x?xf32>') to match type of corresponding result ('tensor<1x1x1x1x1xf32>')
//
// The input and the output of a softmax may differ in which sizes are static,
// but the decomposition takes them to have one type. A transform must leave
// valid IR, or fail.
//
// passes: --canonicalize
// target: cpu
// signature: invalid-ir decompose_softmax on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN:   --transform-interpreter=entry-point=decompose_softmax --symbol-dce

func.func @kernel(%arg0: index) -> tensor<1x1x1x1x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x1x1x1x?xf32>
  %1 = tensor.empty(%arg0) : tensor<1x1x1x1x?xf32>
  %2 = linalg.softmax dimension(4) ins(%0 : tensor<1x1x1x1x?xf32>) outs(%1 : tensor<1x1x1x1x?xf32>) -> tensor<1x1x1x1x?xf32>
  return %2 : tensor<1x1x1x1x?xf32>
}

func.func @main() -> tensor<1x1x1x1x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> tensor<1x1x1x1x?xf32>
  return %0 : tensor<1x1x1x1x?xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @decompose_softmax(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.decompose_interface %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
