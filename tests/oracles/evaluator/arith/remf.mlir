// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @sign_of_dividend
// CHECK-NEXT: tensor<5xf32>: 1.5 -1.5 1.5 -0 -0
func.func @sign_of_dividend() -> tensor<5xf32> {
  %a = arith.constant dense<[5.5, -5.5, 5.5, -4.0, -0.0]> : tensor<5xf32>
  %b = arith.constant dense<[2.0, 2.0, -2.0, 2.0, 1.0]> : tensor<5xf32>
  %r = arith.remf %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<4xf32>: nan nan 3 nan
func.func @special() -> tensor<4xf32> {
  %a = arith.constant dense<[1.0, 0x7F800000, 3.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[0.0, 2.0, 0x7F800000, 1.0]> : tensor<4xf32>
  %r = arith.remf %a, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @huge_quotient
// CHECK-NEXT: f64: 4
func.func @huge_quotient() -> f64 {
  %a = arith.constant 1.0e22 : f64
  %b = arith.constant 7.0 : f64
  %r = arith.remf %a, %b : f64
  return %r : f64
}
