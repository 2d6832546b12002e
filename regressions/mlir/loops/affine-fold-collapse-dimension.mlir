// invalid-ir  affine-fold-memref-alias-ops / AffineLoadOpOfCollapseShapeOpFolder on affine.load
// 'affine.load' op operand cannot be used as a dimension id
//
// An access is folded through a collapse_shape with a dynamic size, and its new
// indices are no valid affine dimensions. A pass must leave valid IR.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir AffineLoadOpOfCollapseShapeOpFolder on affine.load

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-linalg-to-affine-loops \
// RUN:   --affine-fold-memref-alias-ops

func.func @kernel(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x?x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %collapsed = tensor.collapse_shape %arg1 [[0], [1, 2], [3]] : tensor<1x?x1x1xf32> into tensor<1x?x1xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%collapsed : tensor<1x?x1xf32>) outs(%arg0 : tensor<1x1x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cast = tensor.cast %cst_0 : tensor<1x1x1x1xf32> to tensor<1x?x1x1xf32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x1x1x1xf32>, tensor<1x?x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
