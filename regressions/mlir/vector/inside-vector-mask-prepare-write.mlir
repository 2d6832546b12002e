// invalid-ir  convert-vector-to-scf / PrepareTransferWriteConversion on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// A write is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --convert-vector-to-scf=lower-tensors
// target: rewrite
// signature: invalid-ir PrepareTransferWriteConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf=lower-tensors

func.func @kernel(%arg0: vector<1x1xi1>, %arg1: vector<1x1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %0 = vector.mask %arg0 { vector.transfer_write %arg1, %cst[%c0, %c0] {in_bounds = [false, true]} : vector<1x1xi32>, tensor<1x1xi32> } : vector<1x1xi1> -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<true> : vector<1x1xi1>
  %cst_0 = arith.constant dense<1> : vector<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<1x1xi1>, vector<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
