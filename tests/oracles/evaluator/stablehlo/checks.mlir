// The expectations of StableHLO's interpreter tests.

// REQUIRES: xla
// RUN: %exits 1 misfold eval %s | FileCheck %s

// CHECK: check.expect_eq_const at line 14: met
// CHECK-NEXT: check.expect_almost_eq_const at line 16: met
// CHECK-NEXT: check.expect_almost_eq_const at line 17: NOT met
// CHECK-NEXT: check.expect_eq at line 18: NOT met
func.func @solve() {
  %a = stablehlo.constant dense<[[2.0, 0.0], [1.0, 1.0]]> : tensor<2x2xf32>
  %b = stablehlo.constant dense<[[4.0], [5.0]]> : tensor<2x1xf32>
  %x = "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  check.expect_eq_const %x, dense<[[2.0],
                                   [3.0]]> : tensor<2x1xf32>
  check.expect_almost_eq_const %x, dense<[[2.05], [3.0]]> : tensor<2x1xf32>, tolerance = 0.1
  check.expect_almost_eq_const %x, dense<[[2.05], [3.0]]> : tensor<2x1xf32>
  check.expect_eq %x, %b : tensor<2x1xf32>
  func.return
}
