// crash  transform-interpreter / VectorTransferFullPartialRewriter on vector.transfer_write
// died of signal 11 (Segmentation fault)
//
// A write inside a vector.mask is split there, and the pass crashes. The region
// of a vector.mask may hold only the one maskable op, and a pattern must leave
// valid IR.
//
// passes: --transform-interpreter=entry-point=vector_split_transfer_full_partial
// target: rewrite
// signature: crash VectorTransferFullPartialRewriter on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_split_transfer_full_partial \
// RUN:   --symbol-dce

memref.global "private" constant @input : memref<2xi32> = dense<[1, 2]>

func.func @kernel(%arg0: memref<?xi32>, %arg1: vector<2xi32>) {
  %cst = arith.constant dense<[true, false]> : vector<2xi1>
  %c0 = arith.constant 0 : index
  vector.mask %cst { vector.transfer_write %arg1, %arg0[%c0] : vector<2xi32>, memref<?xi32> } : vector<2xi1>
  return
}

func.func @main() -> memref<?xi32> {
  %alloc = memref.alloc() : memref<2xi32>
  %0 = memref.get_global @input : memref<2xi32>
  memref.copy %0, %alloc : memref<2xi32> to memref<2xi32>
  %cast = memref.cast %alloc : memref<2xi32> to memref<?xi32>
  %cst = arith.constant dense<[1, 2]> : vector<2xi32>
  call @kernel(%cast, %cst) : (memref<?xi32>, vector<2xi32>) -> ()
  return %cast : memref<?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_split_transfer_full_partial(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}
