// crash  flatten-memref / MemRefRewritePattern on vector.store
// died of signal 11 (Segmentation fault)
//
// The pass crashes on a buffer whose elements are of the type index, which is
// valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on vector.store

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel(%arg0: vector<1xindex>) {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1x1x1xindex>
  %subview = memref.subview %alloc[0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<1x1x1xindex> to memref<1x1x1xindex, strided<[1, 1, 1]>>
  vector.store %arg0, %subview[%c0, %c0, %c0] : memref<1x1x1xindex, strided<[1, 1, 1]>>, vector<1xindex>
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : vector<1xindex>
  call @kernel(%cst) : (vector<1xindex>) -> ()
  return
}
