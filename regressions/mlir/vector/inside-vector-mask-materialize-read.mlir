// invalid-ir  transform-interpreter / MaterializeTransferMask on vector.transfer_read
// 'vector.mask' op expects only one operation to mask
//
// A read is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_materialize_masks
// target: rewrite
// signature: invalid-ir MaterializeTransferMask on vector.transfer_read
// symptom: wrong-result MaskedTransferWriteOpPattern on vector.mask

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_materialize_masks \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: vector<1xi32>, %arg2: tensor<1x1x1xi32>, %arg3: vector<1xi1>) -> tensor<1x1x1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0:2 = scf.for %arg4 = %c0 to %c1 step %c1 iter_args(%arg5 = %arg1, %arg6 = %arg0) -> (vector<1xi32>, tensor<1x1x1xi32>) {
    %1 = vector.mask %arg3 { vector.transfer_read %arg2[%c0, %c0, %arg4], %c1_i32 : tensor<1x1x1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
    scf.yield %1, %arg2 : vector<1xi32>, tensor<1x1x1xi32>
  }
  return %0#1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_2 = arith.constant dense<true> : vector<1xi1>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<1x1x1xi32>, vector<1xi32>, tensor<1x1x1xi32>, vector<1xi1>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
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
