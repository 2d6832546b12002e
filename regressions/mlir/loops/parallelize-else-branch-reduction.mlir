// wrong-result  affine-parallelize on affine.load
// introduces undefined behaviour: affine.load: races with another thread or iteration
//
// The iterations of an `affine.parallel` must be independent. The loop of a
// reduction is made parallel where it accumulates in the else branch of an
// `affine.if`.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops --affine-loop-tile='separate tile-sizes=2,8,2' --affine-parallelize
// target: rewrite
// signature: wrong-result affine-parallelize on affine.load
// symptom: wrong-result affine-scalrep
// features: affine.if affine.load affine.store memref.alloc

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1x1x5xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x1x5xf32>) outs(%arg1 : tensor<1x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00]]]> : tensor<1x1x5xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x5xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}
