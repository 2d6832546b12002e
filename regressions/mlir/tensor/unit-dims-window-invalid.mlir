// invalid-ir  linalg-fold-unit-extent-dims / DropUnitDims on linalg.generic
// 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 3, but found 2
//
// A window `i + k` whose loop i has a size of 1 becomes a plain `k`. The
// dimension may be longer than the window reaches, and now has to be exactly as
// long as that loop. A pass must turn valid IR into valid IR, or fail.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: invalid-ir DropUnitDims on linalg.*
// features: compound-map input1-reduced-earlier input1-reduced-last

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims

func.func @kernel(%arg0: tensor<1x3x2x1xi32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4, d5, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %cst : tensor<1x3x2x1xi32>, tensor<2x2x1xi32>) outs(%arg1 : tensor<1x1x1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %out : i32
  } -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<[[[[1], [2]], [[3], [4]], [[5], [6]]]]> : tensor<1x3x2x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x3x2x1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}
