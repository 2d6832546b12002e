// invalid-ir  transform-interpreter / vectorize_pad on tensor.collapse_shape
// 'tensor.collapse_shape' op expected dimension 0 of collapsed type to be static value of 1
//
// A transform must give values of the types that it replaces. Vectorizing a pad
// gives a static type for a dynamic one, which its user does not accept.
//
// passes: --transform-interpreter=entry-point=vectorize_pad
// target: rewrite
// signature: invalid-ir vectorize_pad on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_pad \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg1 low[0, %c0] high[0, 0] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1x1xi32> to tensor<1x?xi32>
  %collapsed = tensor.collapse_shape %padded [[0, 1]] : tensor<1x?xi32> into tensor<?xi32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [1] into %arg1 : tensor<1x1x1xi32> -> tensor<1x1xi32>
  return %unpack : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 1] : !transform.any_op
    transform.yield
  }
}
