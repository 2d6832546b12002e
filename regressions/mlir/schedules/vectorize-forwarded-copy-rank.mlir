// invalid-ir  transform-interpreter / vectorize_and_forward_copies on vector.transfer_read
// 'vector.transfer_read' op requires 1 indices
//
// A transfer is moved from one side of a copy into a subview to the other, and
// keeps its indices though the subview has a lower rank.
//
// passes: --linalg-fold-unit-extent-dims --one-shot-bufferize --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: invalid-ir vectorize_and_forward_copies on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies --symbol-dce

func.func @kernel(%arg0: tensor<1x2x1xi32>, %arg1: tensor<2x2x2x1xi32>) -> tensor<2x2x2x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty() : tensor<2x2x2xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  %inserted_slice = tensor.insert_slice %arg0 into %1[1, 0, 1] [1, 2, 1] [1, 1, 1] : tensor<1x2x1xi32> into tensor<2x2x2xi32>
  %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg1[0, 0, 0, 0] [2, 2, 2, 1] [1, 1, 1, 1] : tensor<2x2x2xi32> into tensor<2x2x2x1xi32>
  return %inserted_slice_0 : tensor<2x2x2x1xi32>
}

func.func @main() -> tensor<2x2x2x1xi32> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %cst_0 = arith.constant dense<[[[[1], [2]], [[3], [4]]], [[[5], [6]], [[7], [8]]]]> : tensor<2x2x2x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2x1xi32>, tensor<2x2x2x1xi32>) -> tensor<2x2x2x1xi32>
  return %0 : tensor<2x2x2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
