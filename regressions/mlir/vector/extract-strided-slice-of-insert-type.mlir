// invalid-ir  canonicalize / fold on vector.extract_strided_slice
// 'vector.shape_cast' op has different number of elements at source (2) and result (3)
//
// A slice that lists only its leading dimensions is folded into an
// insert_strided_slice that covers only a part of the others, so that its
// source is smaller than its result. A fold must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on vector.extract_strided_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: vector<2x2xi32>, %arg1: vector<2x3xi32>) -> tensor<1x3xi32> {
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [0, 0], strides = [1, 1]} : vector<2x2xi32> into vector<2x3xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [1], strides = [1]} : vector<2x3xi32> to vector<1x3xi32>
  %2 = tensor.empty() : tensor<1x3xi32>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0, %c0] {in_bounds = [true, true]} : vector<1x3xi32>, tensor<1x3xi32>
  return %3 : tensor<1x3xi32>
}

func.func @main() -> tensor<1x3xi32> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %cst_0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<2x2xi32>, vector<2x3xi32>) -> tensor<1x3xi32>
  return %0 : tensor<1x3xi32>
}
