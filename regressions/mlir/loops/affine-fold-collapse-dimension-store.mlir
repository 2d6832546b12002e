// invalid-ir  affine-fold-memref-alias-ops / AffineStoreOpOfCollapseShapeOpFolder on affine.store
// 'affine.load' op operand cannot be used as a dimension id
//
// A store that is folded through a dynamic collapse_shape gets indices that are
// no dimensions, as does the load before it. A pass must leave valid IR.
//
// passes: --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir AffineStoreOpOfCollapseShapeOpFolder on affine.store

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops

func.func @kernel(%arg0: tensor<?x?x1xi32>) -> tensor<?x?xi32> {
  %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2]] : tensor<?x?x1xi32> into tensor<?x?xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%collapsed : tensor<?x?xi32>) {
  ^bb0(%out: i32):
    linalg.yield %out : i32
  } -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

func.func @main() -> tensor<?x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<?x?x1xi32>
  %0 = call @kernel(%cast) : (tensor<?x?x1xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}
