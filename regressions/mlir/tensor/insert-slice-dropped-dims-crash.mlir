// crash  canonicalize / InsertSliceOpConstantArgumentFolder on tensor.insert_slice
// died of signal 11 (Segmentation fault)
//
// Folding a constant size into a rank-reducing insert_slice crashes. A pass
// must not crash on valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: crash InsertSliceOpConstantArgumentFolder on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1x1x2x1xi32>, %arg1: tensor<1x1x1x2xi32>, %arg2: index) -> tensor<1x1x1x2x1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg1[%c0, 0, 0, 0] [%c1, %arg2, %c1_0, 2] [1, 1, 1, 1] : tensor<1x1x1x2xi32> to tensor<?x?x?x2xi32>
  %c1_1 = arith.constant 1 : index
  %c0_2 = arith.constant 0 : index
  %dim = tensor.dim %extracted_slice, %c0_2 : tensor<?x?x?x2xi32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0, 0, 0, 0] [%c1_1, %arg2, %dim, 2, 1] [1, %dim, 1, 1, 1] : tensor<?x?x?x2xi32> into tensor<1x1x1x2x1xi32>
  return %inserted_slice : tensor<1x1x1x2x1xi32>
}

func.func @main() -> tensor<1x1x1x2x1xi32> {
  %cst = arith.constant dense<[[[[[1], [2]]]]]> : tensor<1x1x1x2x1xi32>
  %cst_0 = arith.constant dense<[[[[1, 2]]]]> : tensor<1x1x1x2xi32>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %cst_0, %c1) : (tensor<1x1x1x2x1xi32>, tensor<1x1x1x2xi32>, index) -> tensor<1x1x1x2x1xi32>
  return %0 : tensor<1x1x1x2x1xi32>
}
