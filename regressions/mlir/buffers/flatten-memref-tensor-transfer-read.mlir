// crash  flatten-memref / MemRefRewritePattern on vector.transfer_read
// died of signal 11 (Segmentation fault)
//
// The pass takes the source of every vector.transfer_read to be a memref, and
// crashes on a tensor. A pass must not crash on valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: crash MemRefRewritePattern on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel(%arg0: tensor<1x1xi32>) -> vector<1x1xi32> {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i32 {in_bounds = [true, true]} : tensor<1x1xi32>, vector<1x1xi32>
  return %0 : vector<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> vector<1x1xi32>
  %1 = vector.extract %0[0, 0] : i32 from vector<1x1xi32>
  %from_elements = tensor.from_elements %1 : tensor<1x1xi32>
  return %from_elements : tensor<1x1xi32>
}
