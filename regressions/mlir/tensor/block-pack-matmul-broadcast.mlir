// crash  linalg-block-pack-matmul / BlockPackMatmul on linalg.matmul
// died of signal 11 (Segmentation fault)
//
// A matmul may broadcast an operand, by its `indexing_maps`. The pass may leave
// it alone, but not crash.
//
// passes: --linalg-block-pack-matmul=block-factors=1,1,1
// target: rewrite
// signature: crash BlockPackMatmul on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-block-pack-matmul=block-factors=1,1,1

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%cst, %arg0 : tensor<1x1xi32>, tensor<1xi32>) outs(%arg1 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
