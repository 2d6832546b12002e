// crash  linalg-fold-unit-extent-dims
// died of signal 11 (Segmentation fault)
//
// A pad with a constant in its region makes the pass crash between two
// patterns. A pass must not crash on valid IR.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: crash linalg-fold-unit-extent-dims
// features: compound-map convolution input1-reduced-last

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims

func.func @kernel(%arg0: tensor<2x2xi32>) -> (tensor<2x4xi32>, tensor<2x1xi32>) {
  %c-2147483648_i32 = arith.constant -2147483648 : i32
  %padded = tensor.pad %arg0 low[0, 2] high[0, 0] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %c-2147483648_i32 : i32
  } : tensor<2x2xi32> to tensor<2x4xi32>
  %cst = arith.constant dense<1> : tensor<2x1xi32>
  %padded_0 = tensor.pad %cst low[0, 0] high[0, 0] {
  ^bb0(%arg1: index, %arg2: index):
    %c-2147483648_i32_1 = arith.constant -2147483648 : i32
    tensor.yield %c-2147483648_i32_1 : i32
  } : tensor<2x1xi32> to tensor<2x1xi32>
  return %padded, %padded_0 : tensor<2x4xi32>, tensor<2x1xi32>
}

func.func @main() -> (tensor<2x4xi32>, tensor<2x1xi32>) {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0:2 = call @kernel(%cst) : (tensor<2x2xi32>) -> (tensor<2x4xi32>, tensor<2x1xi32>)
  return %0#0, %0#1 : tensor<2x4xi32>, tensor<2x1xi32>
}
