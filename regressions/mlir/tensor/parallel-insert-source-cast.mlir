// invalid-ir  canonicalize / InsertSliceOpSourceCastInserter on tensor.parallel_insert_slice
// 'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops
//
// A cast of the source of a `parallel_insert_slice` is put inside the
// `scf.forall.in_parallel`. A pass must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir InsertSliceOpSourceCastInserter on tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1x?xi32>) -> tensor<1x1x?xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%c0) : tensor<1x1x?xi32>
  %1 = scf.forall (%arg1, %arg2, %arg3) in (1, 1, 2) shared_outs(%arg4 = %0) -> (tensor<1x1x?xi32>) {
    %c1 = arith.constant 1 : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg0 into %arg4[0, 0, %c1] [1, 1, %c0] [1, 1, 1] : tensor<1x1x?xi32> into tensor<1x1x?xi32>
    }
  }
  return %1 : tensor<1x1x?xi32>
}

func.func @main() -> tensor<1x1x?xi32> {
  %cst = arith.constant dense<> : tensor<1x1x0xi32>
  %cast = tensor.cast %cst : tensor<1x1x0xi32> to tensor<1x1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x1x?xi32>) -> tensor<1x1x?xi32>
  return %0 : tensor<1x1x?xi32>
}
