// crash  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// died of signal 11 (Segmentation fault)
//
// Specializing an unsigned window minimum of i1 to a named pooling op crashes,
// on valid IR.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: crash LinalgSpecializationPattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-specialize-generic-ops

func.func @kernel(%arg0: tensor<1x1x1xi1>) -> tensor<1x1x1xi1> {
  %0 = tensor.empty() : tensor<1xi1>
  %cst = arith.constant dense<true> : tensor<1x1x1xi1>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %0 : tensor<1x1x1xi1>, tensor<1xi1>) outs(%cst : tensor<1x1x1xi1>) {
  ^bb0(%in: i1, %in_0: i1, %out: i1):
    %2 = arith.minui %out, %in : i1
    linalg.yield %2 : i1
  } -> tensor<1x1x1xi1>
  return %1 : tensor<1x1x1xi1>
}

func.func @main() -> tensor<1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1xi1>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi1>) -> tensor<1x1x1xi1>
  return %0 : tensor<1x1x1xi1>
}
