// invalid-ir  transform-interpreter / vectorize_pad on tensor.insert_slice
// 'tensor.insert_slice' op failed to verify that expected result type to match dest type
//
// A transform must give values of the types that it replaces. A vectorized pad
// by a constant value has a static type for a dynamic one, which the insert
// into it does not take.
//
// passes: --transform-interpreter=entry-point=vectorize_pad
// target: rewrite
// signature: invalid-ir vectorize_pad on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_pad \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<?x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %padded = tensor.pad %arg1 low[0, 0] high[%c1, 0] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1x1xi32> to tensor<?x1xi32>
  %inserted_slice = tensor.insert_slice %arg0 into %padded[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<?x1xi32>
  return %inserted_slice : tensor<?x1xi32>
}

func.func @main() -> tensor<?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [2, 1] : !transform.any_op
    transform.yield
  }
}
