// invalid-ir  affine-expand-index-ops / LowerDelinearizeIndexOps on affine.delinearize_index
// 'affine.load' op operand cannot be used as a dimension id
//
// An affine.delinearize_index is expanded into arith ops, whose results an
// affine.load may not use as dimensions. A pass must leave valid IR.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops --affine-expand-index-ops
// target: rewrite
// signature: invalid-ir LowerDelinearizeIndexOps on affine.delinearize_index

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-linalg-to-affine-loops \
// RUN:   --affine-fold-memref-alias-ops --affine-expand-index-ops

func.func @kernel(%arg0: tensor<2x1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %collapsed = tensor.collapse_shape %cst [[0, 1]] : tensor<1x2xi32> into tensor<2xi32>
  %0 = linalg.vecmat ins(%collapsed, %arg0 : tensor<2xi32>, tensor<2x1xi32>) outs(%arg1 : tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
