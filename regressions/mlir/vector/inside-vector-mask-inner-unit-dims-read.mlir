// invalid-ir  transform-interpreter / DropInnerMostUnitDimsTransferRead on vector.transfer_read
// 'vector.mask' op expects only one operation to mask
//
// A read is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_drop_inner_most_unit_dims_from_xfer_ops
// target: rewrite
// signature: invalid-ir DropInnerMostUnitDimsTransferRead on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_drop_inner_most_unit_dims_from_xfer_ops \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x1x1xi1>) {
  %alloc = memref.alloc() : memref<1x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.mask %arg0 { vector.transfer_read %alloc[%c0, %c0, %c0, %c0], %c1_i32 {in_bounds = [true, true, true]} : memref<1x1x1x1xi32>, vector<1x1x1xi32> } : vector<1x1x1xi1> -> vector<1x1x1xi32>
  vector.transfer_write %0, %alloc[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x1xi32>, memref<1x1x1x1xi32>
  return
}

func.func @main() {
  %cst = arith.constant dense<true> : vector<1x1x1xi1>
  call @kernel(%cst) : (vector<1x1x1xi1>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_drop_inner_most_unit_dims_from_xfer_ops(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}
