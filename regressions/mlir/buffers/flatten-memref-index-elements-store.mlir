// crash  flatten-memref / MemRefRewritePattern on memref.store
// died of signal 11 (Segmentation fault)
//
// The pass crashes on a store to a buffer whose elements are of the type index.
// A pass must not crash on valid IR.
//
// passes: --one-shot-bufferize --convert-linalg-to-loops --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on memref.store

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-linalg-to-loops \
// RUN:   --flatten-memref

func.func @kernel(%arg0: tensor<1x1xindex>) -> tensor<1x1x1x1xindex> {
  %0 = tensor.empty() : tensor<1x1x1x1xindex>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<1x1xindex>) outs(%0 : tensor<1x1x1x1xindex>) dimensions = [0, 1] 
  return %broadcasted : tensor<1x1x1x1xindex>
}

func.func @main() -> tensor<1x1x1x1xindex> {
  %cst = arith.constant dense<1> : tensor<1x1xindex>
  %0 = call @kernel(%cst) : (tensor<1x1xindex>) -> tensor<1x1x1x1xindex>
  return %0 : tensor<1x1x1x1xindex>
}
