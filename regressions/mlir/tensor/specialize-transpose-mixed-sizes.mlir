// invalid-ir  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// 'linalg.transpose' op dim(result, 2) = 1 doesn't match dim(input, permutation[2]) = -9223372036854775808
//
// A generic may have a size static in one operand and dynamic in another. It
// becomes a linalg.transpose, which may not.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: invalid-ir LinalgSpecializationPattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-specialize-generic-ops

func.func @kernel(%arg0: tensor<1x1x?xi32>) -> tensor<1x1x1xi32> {
  %0 = tensor.empty() : tensor<1x1x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d0, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1x?xi32>) outs(%0 : tensor<1x1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1x1xi32>
  return %1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<1x1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x1x?xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
