// crash  transform-interpreter / erase_dead_alloc_and_stores
// died of signal 11 (Segmentation fault)
//
// A memref.reshape is taken for a view of both its source and its shape, so
// that it is erased once for each. A transform must not crash on valid IR.
//
// passes: --transform-interpreter=entry-point=erase_dead_alloc_and_stores
// target: rewrite
// signature: crash erase_dead_alloc_and_stores
// features: bufferization.dealloc bufferization.materialize_in_destination memref.alloc memref.copy

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=erase_dead_alloc_and_stores \
// RUN:   --symbol-dce

func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1xi32>
  %alloca = memref.alloca() : memref<1xindex>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  memref.store %c1, %alloca[%c0] : memref<1xindex>
  %reshape = memref.reshape %alloc(%alloca) : (memref<1x1xi32>, memref<1xindex>) -> memref<1xi32>
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @erase_dead_alloc_and_stores(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %functions : (!transform.any_op) -> ()
    transform.yield
  }
}
