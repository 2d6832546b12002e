// crash  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// died of signal 11 (Segmentation fault)
//
// Specializing crashes in a function that also has a generic with a scalar
// operand. A pass must not crash on valid IR.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: crash LinalgSpecializationPattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-specialize-generic-ops

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: tensor<2x1xi32>) -> (tensor<2x1xi32>, tensor<1x1x1xi32>) {
  %cst = arith.constant dense<[[[1, 2]]]> : tensor<1x1x2xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg1, %c1_i32 : tensor<2x1xi32>, i32) outs(%arg1 : tensor<2x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%cst, %cst : tensor<1x1x2xi32>, tensor<1x1x2xi32>) outs(%arg0 : tensor<1x1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %2 = arith.muli %in, %in_0 : i32
    %3 = arith.addi %out, %2 : i32
    linalg.yield %3 : i32
  } -> tensor<1x1x1xi32>
  return %0, %1 : tensor<2x1xi32>, tensor<1x1x1xi32>
}

func.func @main() -> (tensor<2x1xi32>, tensor<1x1x1xi32>) {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %0:2 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi32>, tensor<2x1xi32>) -> (tensor<2x1xi32>, tensor<1x1x1xi32>)
  return %0#0, %0#1 : tensor<2x1xi32>, tensor<1x1x1xi32>
}
