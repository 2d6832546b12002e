// crash  canonicalize / FoldTensorCastPackOp on linalg.pack
// died of signal 8 (Floating point exception)
//
// Folding a cast into a pack of an empty tensor with a dynamic tile divides by
// zero. A pass must not crash on valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: crash FoldTensorCastPackOp on linalg.pack

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: index, %arg1: tensor<0x1xi32>) -> tensor<?x1x1x?xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%c0, %arg0) : tensor<?x1x1x?xi32>
  %pack = linalg.pack %arg1 inner_dims_pos = [1, 0] inner_tiles = [1, %arg0] into %0 : tensor<0x1xi32> -> tensor<?x1x1x?xi32>
  return %pack : tensor<?x1x1x?xi32>
}

func.func @main() -> tensor<?x1x1x?xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<> : tensor<0x1xi32>
  %0 = call @kernel(%c1, %cst) : (index, tensor<0x1xi32>) -> tensor<?x1x1x?xi32>
  return %0 : tensor<?x1x1x?xi32>
}
