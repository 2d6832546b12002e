// invalid-ir  linalg-fuse-elementwise-ops / FuseElementwiseOps on linalg.generic
// 'linalg.generic' op inferred input/output operand #2 has shape's dimension #0 to be 2, but found 1
//
// The consumer's constant subscript turns the producer's `i + j` into a plain
// `j`. That dimension is longer than the consumer reaches, and now has to be
// exactly as long as the loop. A pass must turn valid IR into valid IR, or
// fail.
//
// passes: --linalg-fuse-elementwise-ops
// target: rewrite
// signature: invalid-ir FuseElementwiseOps on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-fuse-elementwise-ops

func.func @kernel(%arg0: tensor<2x1xi32>) -> tensor<1xi32> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, 0)>, affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%cst, %cst_0 : tensor<2x2xi32>, tensor<2xi32>) outs(%arg0 : tensor<2x1xi32>) {
  ^bb0(%in: i32, %in_1: i32, %out: i32):
    %3 = arith.addi %in, %in_1 : i32
    linalg.yield %3 : i32
  } -> tensor<2x1xi32>
  %1 = tensor.empty() : tensor<1xi32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (0, d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<2x1xi32>) outs(%1 : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1xi32>
  return %2 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %0 = call @kernel(%cst) : (tensor<2x1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
