// invalid-ir  transform-interpreter / bufferize_to_allocation on linalg.generic
// 'linalg.generic' op expected the number of tensor results (1) to be equal to the number of output tensors (0)
//
// `tensor.pad` is among the ops that the transform lists as supported. If its
// padding is no constant, the generic that fills the buffer is given a tensor
// result.
//
// passes: --transform-interpreter=entry-point=bufferize_to_allocation
// target: rewrite
// signature: invalid-ir bufferize_to_allocation on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=bufferize_to_allocation \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<2xi32> {
  %padded = tensor.pad %arg0 low[0] high[1] {
  ^bb0(%arg1: index):
    %0 = arith.index_cast %arg1 : index to i32
    tensor.yield %0 : i32
  } : tensor<1xi32> to tensor<2xi32>
  return %padded : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @bufferize_to_allocation(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !transform.any_op
    transform.yield
  }
}
