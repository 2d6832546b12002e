// invalid-ir  fold-memref-alias-ops / StoreOpOfCollapseShapeOpFolder on memref.store
// 'affine.delinearize_index' op no basis element may be statically non-positive
//
// A store through a `collapse_shape` of an empty buffer gets a
// `delinearize_index` by 0. A pass must leave valid IR.
//
// passes: --linalg-fold-unit-extent-dims --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir StoreOpOfCollapseShapeOpFolder on memref.store

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims \
// RUN:   --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --convert-linalg-to-loops --fold-memref-alias-ops

func.func @kernel(%arg0: tensor<1x1x1x2xi64>, %arg1: tensor<1x1x0x1xi32>) -> tensor<1x1x0x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d1, d2, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d3, d4)>], iterator_types = ["parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x1x1x2xi64>) outs(%arg1 : tensor<1x1x0x1xi32>) {
  ^bb0(%in: i64, %out: i32):
    linalg.yield %out : i32
  } -> tensor<1x1x0x1xi32>
  return %0 : tensor<1x1x0x1xi32>
}

func.func @main() -> tensor<1x1x0x1xi32> {
  %cst = arith.constant dense<[[[[1, 2]]]]> : tensor<1x1x1x2xi64>
  %cst_0 = arith.constant dense<> : tensor<1x1x0x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x2xi64>, tensor<1x1x0x1xi32>) -> tensor<1x1x0x1xi32>
  return %0 : tensor<1x1x0x1xi32>
}
