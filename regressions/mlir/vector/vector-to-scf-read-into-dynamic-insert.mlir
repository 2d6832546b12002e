// crash  convert-vector-to-scf / UnrollTransferReadConversion on vector.transfer_read
// died of signal 11 (Segmentation fault)
//
// The unrolling takes an insert that uses the read for one of its own making,
// and crashes on its dynamic position. The input is valid.
//
// passes: --convert-vector-to-scf='full-unroll lower-tensors'
// target: rewrite
// signature: crash UnrollTransferReadConversion on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf='full-unroll lower-tensors'

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: vector<1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i32 {in_bounds = [true, true]} : tensor<1x1xi32>, vector<1x1xi32>
  %1 = vector.insert %arg2, %0 [%arg1] : vector<1xi32> into vector<1x1xi32>
  %2 = vector.transfer_write %1, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %2 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %c1 = arith.constant 1 : index
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  %0 = call @kernel(%cst, %c1, %cst_0) : (tensor<1x1xi32>, index, vector<1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
