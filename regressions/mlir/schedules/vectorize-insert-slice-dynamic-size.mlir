// invalid-ir  transform-interpreter / vectorize_children on vector.transfer_read
// 'vector.transfer_read' op gives a vector<-9223372036854775808xi32>, whose sizes are not all positive
//
// A rank-reducing insert of a dynamic size takes the size of its vector from
// the destination, where it is dynamic too. The marker for that becomes the
// size, and the result does not parse. A transform must leave valid IR, or
// fail.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<?xi32>) -> tensor<1x?xi32> {
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty(%c1) : tensor<1x?xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<1x?xi32>) -> tensor<1x?xi32>
  %inserted_slice = tensor.insert_slice %arg0 into %1[0, 0] [1, %c1] [1, 1] : tensor<?xi32> into tensor<1x?xi32>
  return %inserted_slice : tensor<1x?xi32>
}

func.func @main() -> tensor<1x?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %0 = call @kernel(%cast) : (tensor<?xi32>) -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
