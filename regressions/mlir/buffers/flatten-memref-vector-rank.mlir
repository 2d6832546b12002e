// invalid-ir  flatten-memref / MemRefRewritePattern on vector.transfer_write
// 'vector.transfer_write' op requires a permutation_map with result dims of the same rank as the vector type
//
// The buffer of a transfer becomes one-dimensional, while its vector keeps two
// dimensions. A pass must decline, or leave valid IR.
//
// passes: --one-shot-bufferize --flatten-memref
// target: rewrite
// signature: invalid-ir MemRefRewritePattern on vector.transfer_write
// symptom: invalid-ir MemRefRewritePattern on vector.store
// symptom: invalid-ir MemRefRewritePattern on vector.load
// features: scalable

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --flatten-memref

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: vector<1x1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg1, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : vector<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, vector<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
