// crash  flatten-memref / MemRefRewritePattern on memref.alloca
// died of signal 11 (Segmentation fault)
//
// The pass asks for the bit width of the elements, which `index` does not have.
// A pass must not crash on valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on memref.alloca

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel(%arg0: tensor<1x1x1x1x1xindex>) {
  %alloca = memref.alloca() : memref<1x1x1x1x1xindex>
  bufferization.materialize_in_destination %arg0 in writable %alloca : (tensor<1x1x1x1x1xindex>, memref<1x1x1x1x1xindex>) -> ()
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xindex>
  call @kernel(%cst) : (tensor<1x1x1x1x1xindex>) -> ()
  return
}
