// crash  canonicalize / InferStaticShapeOfOperands on linalg.generic
// died of signal 11 (Segmentation fault)
//
// Folding a constant size into a rank-reducing extract_slice gives it the wrong
// type. The generic that uses it is then invalid, and the next pattern crashes
// on that. A pass must not crash on valid IR.
//
// passes: --linalg-fold-unit-extent-dims=use-rank-reducing-slices --canonicalize
// target: rewrite
// signature: crash InferStaticShapeOfOperands on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices \
// RUN:   --canonicalize

func.func @kernel(%arg0: tensor<?x?x1xf32>) -> tensor<?x2x1x1xf32> {
  %cst = arith.constant dense<0.000000e+00> : tensor<1x2x1x1xf32>
  %cast = tensor.cast %cst : tensor<1x2x1x1xf32> to tensor<1x2x1x?xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<?x?x1xf32>) outs(%cast : tensor<1x2x1x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %out : f32
  } -> tensor<1x2x1x?xf32>
  %cast_0 = tensor.cast %cst : tensor<1x2x1x1xf32> to tensor<?x2x1x1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%0 : tensor<1x2x1x?xf32>) outs(%cast_0 : tensor<?x2x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %out : f32
  } -> tensor<?x2x1x1xf32>
  return %1 : tensor<?x2x1x1xf32>
}

func.func @main() -> tensor<?x2x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cast = tensor.cast %cst : tensor<1x1x1xf32> to tensor<?x?x1xf32>
  %0 = call @kernel(%cast) : (tensor<?x?x1xf32>) -> tensor<?x2x1x1xf32>
  return %0 : tensor<?x2x1x1xf32>
}
