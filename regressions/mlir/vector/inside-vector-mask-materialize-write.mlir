// invalid-ir  transform-interpreter / MaterializeTransferMask on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// A write is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_materialize_masks
// target: rewrite
// signature: invalid-ir MaterializeTransferMask on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_materialize_masks \
// RUN:   --symbol-dce

func.func @kernel(%arg0: index, %arg1: vector<1xi1>, %arg2: tensor<1xi32>, %arg3: vector<1xi32>) -> tensor<1xi32> {
  %0 = vector.mask %arg1 { vector.transfer_write %arg3, %arg2[%arg0] : vector<1xi32>, tensor<1xi32> } : vector<1xi1> -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<true> : vector<1xi1>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %cst_1 = arith.constant dense<1> : vector<1xi32>
  %0 = call @kernel(%c1, %cst, %cst_0, %cst_1) : (index, vector<1xi1>, tensor<1xi32>, vector<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_materialize_masks(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}
