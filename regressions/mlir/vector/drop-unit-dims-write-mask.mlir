// invalid-ir  transform-interpreter / TransferWriteDropUnitDimsPattern on vector.transfer_write
// 'vector.create_mask' op must specify exactly one operand for 0-D create_mask
//
// A write loses all its dimensions, and its mask becomes a `create_mask` of
// rank 0 with no operand. A pass must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_rank_reducing_subview_patterns
// target: rewrite
// signature: invalid-ir TransferWriteDropUnitDimsPattern on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_rank_reducing_subview_patterns \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1xi32>) {
  %alloc = memref.alloc() : memref<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %c1 : vector<1xi1>
  vector.transfer_write %arg0, %alloc[%c0], %0 : vector<1xi32>, memref<1xi32>
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : vector<1xi32>
  call @kernel(%cst) : (vector<1xi32>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_rank_reducing_subview_patterns(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}
