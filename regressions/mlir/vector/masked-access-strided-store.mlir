// invalid-ir  canonicalize / MaskedStoreFolder on vector.maskedstore
// 'vector.store' op most minor memref dim must have unit stride
//
// A contiguous scatter becomes a masked store, and that a vector.store, though
// the last stride of the buffer is not known to be 1. The verifier of
// vector.store demands that, and a pattern must leave valid IR.
//
// passes: --one-shot-bufferize=bufferize-function-boundaries --canonicalize
// target: rewrite
// signature: invalid-ir MaskedStoreFolder on vector.maskedstore

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --canonicalize

func.func @kernel(%arg0: tensor<2xi32>, %arg1: vector<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[0, 1]> : vector<2xindex>
  %cst_0 = arith.constant dense<true> : vector<2xi1>
  %0 = vector.scatter %arg0[%c0] [%cst], %cst_0, %arg1 : tensor<2xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cst_0 = arith.constant dense<[1, 2]> : vector<2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2xi32>, vector<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
