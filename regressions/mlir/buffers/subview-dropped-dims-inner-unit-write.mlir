// invalid-ir  transform-interpreter / DropInnerMostUnitDimsTransferWrite on vector.transfer_write
// expected result type to be 'memref<1x1x1x1x1xi8, strided<[1, 1, 1, 2, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1x1x1xi8, strided<[1, 1, 1, 2]>>'
//
// A pattern must leave valid IR. This one drops the last unit dimension with a
// subview. The verifier takes the first dimension with that stride for the
// dropped one, and rejects the layout.
//
// passes: --transform-interpreter=entry-point=vector_drop_inner_most_unit_dims_from_xfer_ops
// target: rewrite
// signature: invalid-ir DropInnerMostUnitDimsTransferWrite on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_drop_inner_most_unit_dims_from_xfer_ops \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x1x1x1xi8>) {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1x1x1x1x1xi8>
  %subview = memref.subview %alloc[0, 0, 0, 0, 0] [1, 1, 1, 1, 1] [1, 1, 1, 2, 1] : memref<1x1x1x1x1xi8> to memref<1x1x1x1x1xi8, strided<[1, 1, 1, 2, 1]>>
  vector.transfer_write %arg0, %subview[%c0, %c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x1x1xi8>, memref<1x1x1x1x1xi8, strided<[1, 1, 1, 2, 1]>>
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : vector<1x1x1x1xi8>
  call @kernel(%cst) : (vector<1x1x1x1xi8>) -> ()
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
