// RUN: misfold eval %s | FileCheck %s

// As in IREE's runtime, a NaN is almost equal to a NaN.
// CHECK: check.expect_almost_eq_const at line [[#@LINE + 3]]: met
func.func @nan() {
  %0 = arith.constant dense<[0x7FC00000, 1.0]> : tensor<2xf32>
  "check.expect_almost_eq_const"(%0) <{value = dense<[0x7FC00000, 1.0]> : tensor<2xf32>}> : (tensor<2xf32>) -> ()
  return
}
