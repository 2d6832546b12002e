// crash  transform-interpreter / MaterializeTransferMask on vector.transfer_write
// died of signal 11 (Segmentation fault)
//
// A write to a buffer is rewritten inside its vector.mask, whose region may
// hold only the one maskable op. A pattern must not crash on valid IR.
//
// passes: --transform-interpreter=entry-point=vector_materialize_masks
// target: rewrite
// signature: crash MaterializeTransferMask on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_materialize_masks \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<2xi32>) {
  %alloc = memref.alloc() : memref<2xi32>
  %subview = memref.subview %alloc[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2 : vector<2xi1>
  vector.mask %0 { vector.transfer_write %arg0, %subview[%c0] : vector<2xi32>, memref<1xi32, strided<[1], offset: 1>> } : vector<2xi1>
  return
}

func.func @main() {
  %cst = arith.constant dense<[1, 2]> : vector<2xi32>
  call @kernel(%cst) : (vector<2xi32>) -> ()
  return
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
