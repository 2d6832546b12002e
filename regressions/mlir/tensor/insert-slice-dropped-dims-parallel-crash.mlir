// crash  canonicalize / InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice
// died of signal 11 (Segmentation fault)
//
// Folding a constant size into a rank-reducing parallel_insert_slice crashes. A
// pass must not crash on valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: crash InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %c1 = arith.constant 1 : index
  %0:2 = scf.forall (%arg2, %arg3) = (0, 0) to (2, 2) step (1, 3) shared_outs(%arg4 = %arg1, %arg5 = %arg1) -> (tensor<1x2x2xi32>, tensor<1x2x2xi32>) {
    %extracted_slice = tensor.extract_slice %arg4[0, 0, 1] [%c1, 2, 1] [1, 1, 1] : tensor<1x2x2xi32> to tensor<?x2xi32>
    %inserted_slice = tensor.insert_slice %arg0 into %extracted_slice[0, 0] [1, 1] [2, 3] : tensor<1x1xi32> into tensor<?x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %inserted_slice into %arg4[0, 0, 1] [%c1, 2, 1] [1, 1, 1] : tensor<?x2xi32> into tensor<1x2x2xi32>
    }
  }
  return %0#0 : tensor<1x2x2xi32>
}

func.func @main() -> tensor<1x2x2xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}
