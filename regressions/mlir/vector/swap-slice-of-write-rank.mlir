// invalid-ir  canonicalize / SwapExtractSliceOfTransferWrite on tensor.insert_slice
// 'vector.transfer_write' op requires 0 indices
//
// A pattern must leave valid IR. It moves the write onto a slice that has a lower
// rank, and keeps the indices of the whole tensor.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir SwapExtractSliceOfTransferWrite on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1xi32>, %arg1: vector<i32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg1, %arg0[%c0] : vector<i32>, tensor<1xi32>
  %extracted_slice = tensor.extract_slice %0[0] [1] [1] : tensor<1xi32> to tensor<i32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0] [1] [1] : tensor<i32> into tensor<1xi32>
  return %inserted_slice : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : vector<i32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, vector<i32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
