// RUN: %exits 1 misfold eval %s | FileCheck %s
// RUN: misfold eval %s --function met --json | FileCheck %s --check-prefix=JSON

// CHECK-LABEL: @met
// CHECK: check.expect_eq_const at line [[#@LINE + 6]]: met
// CHECK: check.expect_almost_eq_const at line [[#@LINE + 6]]: met
// JSON: "expectations":[{"line":[[#@LINE + 4]],"met":true,"op":"check.expect_eq_const"
func.func @met() {
  %0 = "util.unfoldable_constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "flow.tensor.dynamic_constant"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<?xf32>
  "check.expect_eq_const"(%0) <{value = dense<[1, 2]> : tensor<2xi32>}> : (tensor<2xi32>) -> ()
  "check.expect_almost_eq_const"(%1) <{value = dense<1.00005> : tensor<2xf32>}> : (tensor<?xf32>) -> ()
  return
}

// CHECK-LABEL: @unmet
// CHECK: check.expect_eq at {{.*}}: NOT met: at [1]: expected 3, got 2
// CHECK: check.expect_almost_eq_const at {{.*}}: NOT met: at [0]: expected 1.001, got 1
// CHECK: check.expect_true at {{.*}}: NOT met: at []: expected true, got 0
func.func @unmet() {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %1 = arith.constant dense<[1, 3]> : tensor<2xi32>
  %2 = arith.constant dense<1.0> : tensor<2xf32>
  %3 = arith.constant 0 : i32
  "check.expect_eq"(%0, %1) : (tensor<2xi32>, tensor<2xi32>) -> ()
  "check.expect_almost_eq_const"(%2) <{value = dense<1.001> : tensor<2xf32>}> : (tensor<2xf32>) -> ()
  "check.expect_true"(%3) : (i32) -> ()
  return
}
