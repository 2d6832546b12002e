// invalid-ir  affine-fold-memref-alias-ops / AffineLoadOpOfSubViewOpFolder on affine.load
// 'affine.load' op operand cannot be used as a dimension id
//
// The offset of the subview is the counter of an scf.forall, which is no affine
// dimension, and it becomes an index of the affine.load. A rewrite must leave
// valid IR.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir AffineLoadOpOfSubViewOpFolder on affine.load

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-linalg-to-affine-loops \
// RUN:   --affine-fold-memref-alias-ops

func.func @kernel(%arg0: tensor<1xi16>, %arg1: tensor<1xi16>) -> tensor<1xi16> {
  %c1 = arith.constant 1 : index
  %0 = scf.forall (%arg2) = (0) to (%c1) step (2) shared_outs(%arg3 = %arg0) -> (tensor<1xi16>) {
    %extracted_slice = tensor.extract_slice %arg1[%arg2] [1] [1] : tensor<1xi16> to tensor<1xi16>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%extracted_slice : tensor<1xi16>) outs(%arg3 : tensor<1xi16>) {
    ^bb0(%in: i16, %out: i16):
      linalg.yield %in : i16
    } -> tensor<1xi16>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %arg3[0] [1] [1] : tensor<1xi16> into tensor<1xi16>
    }
  }
  return %0 : tensor<1xi16>
}

func.func @main() -> tensor<1xi16> {
  %cst = arith.constant dense<1> : tensor<1xi16>
  %cst_0 = arith.constant dense<1> : tensor<1xi16>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi16>, tensor<1xi16>) -> tensor<1xi16>
  return %0 : tensor<1xi16>
}
