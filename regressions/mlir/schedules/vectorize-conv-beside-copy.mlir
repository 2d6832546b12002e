// invalid-ir  transform-interpreter / vectorize_and_forward_copies on vector.outerproduct
// 'vector.outerproduct' op failed to verify that lhs operand and result have same element type
//
// A convolution casts its operands to the type of its output. The vector form
// of `conv_1d` leaves out the casts.
//
// passes: --transform-interpreter=entry-point=decompose_conv --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: invalid-ir vectorize_and_forward_copies on vector.outerproduct
// symptom: invalid-ir vectorize_children on vector.outerproduct

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=decompose_conv \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = linalg.conv_2d ins(%cst, %cst : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xf32>) -> tensor<1x1xf32>
  %alloc = memref.alloc() : memref<1x1xi32>
  %alloc_0 = memref.alloc() : memref<1x1xi32>
  memref.copy %alloc, %alloc_0 : memref<1x1xi32> to memref<1x1xi32>
  return %0 : tensor<1x1xf32>
}

func.func @main() -> tensor<1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @decompose_conv(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
