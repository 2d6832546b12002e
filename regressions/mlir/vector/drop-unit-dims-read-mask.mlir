// invalid-ir  transform-interpreter / TransferReadDropUnitDimsPattern on vector.transfer_read
// 'vector.create_mask' op must specify exactly one operand for 0-D create_mask
//
// A read loses all its dimensions, and its mask becomes a `create_mask` of rank
// 0 with no operand. A pass must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_rank_reducing_subview_patterns
// target: rewrite
// signature: invalid-ir TransferReadDropUnitDimsPattern on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_rank_reducing_subview_patterns \
// RUN:   --symbol-dce

func.func @kernel() {
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %c1 : vector<1xi1>
  %1 = vector.broadcast %0 : vector<1xi1> to vector<1xi1>
  %2 = vector.transfer_read %alloc[%c0], %c1_i32, %1 {in_bounds = [true]} : memref<1xi32>, vector<1xi32>
  vector.transfer_write %2, %alloc[%c0], %1 {in_bounds = [true]} : vector<1xi32>, memref<1xi32>
  return
}

func.func @main() {
  call @kernel() : () -> ()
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
