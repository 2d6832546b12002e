// invalid-ir  convert-vector-to-scf / UnrollTransferWriteConversion on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// A write is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --convert-vector-to-scf='full-unroll lower-tensors'
// target: rewrite
// signature: invalid-ir UnrollTransferWriteConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf='full-unroll lower-tensors'

func.func @kernel(%arg0: tensor<1x1x1x1x1xf32>, %arg1: vector<1x1xi1>, %arg2: vector<1x1xf32>) -> tensor<1x1x1x1x1xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.mask %arg1 { vector.transfer_write %arg2, %arg0[%c0, %c0, %c0, %c0, %c0] {in_bounds = [true, false]} : vector<1x1xf32>, tensor<1x1x1x1x1xf32> } : vector<1x1xi1> -> tensor<1x1x1x1x1xf32>
  return %0 : tensor<1x1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1x1xf32>
  %cst_0 = arith.constant dense<true> : vector<1x1xi1>
  %cst_1 = arith.constant dense<1.000000e+00> : vector<1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1x1x1xf32>, vector<1x1xi1>, vector<1x1xf32>) -> tensor<1x1x1x1x1xf32>
  return %0 : tensor<1x1x1x1x1xf32>
}
