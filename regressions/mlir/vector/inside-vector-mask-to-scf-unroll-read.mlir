// invalid-ir  convert-vector-to-scf / UnrollTransferReadConversion on vector.transfer_read
// 'vector.mask' op expects only one operation to mask
//
// A read is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --convert-vector-to-scf='full-unroll lower-tensors'
// target: rewrite
// signature: invalid-ir UnrollTransferReadConversion on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf='full-unroll lower-tensors'

func.func @kernel(%arg0: tensor<1xi32>, %arg1: vector<1xi1>) -> tensor<1x1x1xi32> {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.mask %arg1 { vector.transfer_read %arg0[%c0], %c1_i32 {in_bounds = [true, true, true], permutation_map = affine_map<(d0) -> (0, 0, d0)>} : tensor<1xi32>, vector<1x1x1xi32> } : vector<1xi1> -> vector<1x1x1xi32>
  %1 = tensor.empty() : tensor<1x1x1xi32>
  %2 = vector.transfer_write %0, %1[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x1xi32>, tensor<1x1x1xi32>
  return %2 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<true> : vector<1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, vector<1xi1>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
