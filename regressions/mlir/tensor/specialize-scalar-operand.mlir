// crash  linalg-specialize-generic-ops / DecomposeProjectedPermutation on linalg.generic
// died of signal 11 (Segmentation fault)
//
// A scalar operand of a generic is taken for a tensor that needs a broadcast. A
// pass must not crash on valid IR.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: crash DecomposeProjectedPermutation on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-specialize-generic-ops

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%c1_i32, %arg0 : i32, tensor<1xi32>) outs(%arg0 : tensor<1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
