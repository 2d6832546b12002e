// invalid-ir  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// 'linalg.batch_matmul' op expected operand #0 rank (4) to match the result rank of indexing_map (3)
//
// A contraction with two batch dimensions becomes a linalg.batch_matmul, which
// has one.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: invalid-ir LinalgSpecializationPattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-specialize-generic-ops

func.func @kernel(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) outs(%arg2 : tensor<1x1x1x1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = arith.mulf %in, %in_0 : f32
    %2 = arith.addf %out, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
