// crash  flatten-memref / MemRefRewritePattern on memref.alloc
// died of signal 11 (Segmentation fault)
//
// The pass crashes on an alloc whose elements are of the type index. A pass
// must not crash on valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on memref.alloc
// symptom: crash MemRefRewritePattern on memref.store
// symptom: crash MemRefRewritePattern on memref.alloca
// symptom: crash MemRefRewritePattern on vector.store

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel(%arg0: tensor<1x1x1x1x1xindex>) {
  %alloc = memref.alloc() : memref<1x1x1x1x1xindex>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<1x1x1x1x1xindex>, memref<1x1x1x1x1xindex>) -> ()
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xindex>
  call @kernel(%cst) : (tensor<1x1x1x1x1xindex>) -> ()
  return
}
