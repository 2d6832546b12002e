// invalid-ir  transform-interpreter / vectorize_pad on linalg.transpose
// 'linalg.transpose' op expected type of operand #1 ('tensor<1x2x1xi32>') to match type of corresponding result ('tensor<?x2x1xi32>')
//
// A transform must give values of the types that it replaces. A vectorized pad
// by a constant amount has a static type for a dynamic one, which its user does
// not take.
//
// passes: --transform-interpreter=entry-point=vectorize_pad
// target: rewrite
// signature: invalid-ir vectorize_pad on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_pad \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<?x2x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = arith.addi %arg0, %cst : tensor<1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %0 low[0, 0, 0] high[%c0, 1, 0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1x1x1xi32> to tensor<?x2x1xi32>
  %transposed = linalg.transpose ins(%padded : tensor<?x2x1xi32>) outs(%padded : tensor<?x2x1xi32>) permutation = [0, 1, 2] 
  return %transposed : tensor<?x2x1xi32>
}

func.func @main() -> tensor<?x2x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<?x2x1xi32>
  return %0 : tensor<?x2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 2, 1] : !transform.any_op
    transform.yield
  }
}
