// invalid-ir  transform-interpreter / vectorize_contraction on vector.contract
// 'vector.contract' op failed to verify that lhs and rhs have same element type
//
// A named contraction casts each operand to the type of its output.
// `create_named_contraction` drops the casts, and `vector.contract` takes no
// operands of two types.
//
// passes: --transform-interpreter=entry-point=vectorize_contraction
// target: rewrite
// signature: invalid-ir vectorize_contraction on vector.contract

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_contraction \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xf32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x1xf32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

func.func @main() -> tensor<1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xf32>, tensor<1x1xi32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_contraction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {create_named_contraction} : !transform.any_op
    transform.yield
  }
}
