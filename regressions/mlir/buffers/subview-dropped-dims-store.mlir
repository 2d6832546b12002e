// crash  fold-memref-alias-ops / StoreOpOfSubViewOpFolder on memref.store
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is not found. A pass must not crash on valid IR.
//
// passes: --fold-memref-alias-ops
// target: rewrite
// signature: crash StoreOpOfSubViewOpFolder on memref.store

// XFAIL: *
// RUN: mlir-opt %s --fold-memref-alias-ops

func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1xi32>
  %subview = memref.subview %alloc[0, 0] [1, 1] [2, 1] : memref<1x1xi32> to memref<1xi32, strided<[2]>>
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  memref.store %c1_i32, %subview[%c0] : memref<1xi32, strided<[2]>>
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
