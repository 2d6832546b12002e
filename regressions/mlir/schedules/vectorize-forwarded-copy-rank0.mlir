// crash  transform-interpreter / LinalgCopyVTRForwardingPattern on vector.transfer_read
// died of signal 11 (Segmentation fault)
//
// A read is forwarded to the source of a copy into a subview, and keeps its
// indices and its map though that source has rank 0. Folding it then crashes. A
// transform must not crash on valid IR.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: crash LinalgCopyVTRForwardingPattern on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %inserted_slice = tensor.insert_slice %cst into %arg0[0] [1] [1] : tensor<i32> into tensor<1xi32>
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %inserted_slice low[0] high[0] {
  ^bb0(%arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1xi32> to tensor<1xi32>
  return %padded : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
