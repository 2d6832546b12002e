// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @f64
// CHECK-NEXT: f64: 0.3333333333333333
func.func @f64() -> f64 {
  %a = arith.constant 1.0 : f64
  %b = arith.constant 3.0 : f64
  %r = arith.divf %a, %b : f64
  return %r : f64
}

// CHECK-LABEL: @f32
// CHECK-NEXT: f32: 0.33333334
func.func @f32() -> f32 {
  %a = arith.constant 1.0 : f32
  %b = arith.constant 3.0 : f32
  %r = arith.divf %a, %b : f32
  return %r : f32
}

// 1365 / 2^12
// CHECK-LABEL: @f16
// CHECK-NEXT: f16: 0.33325195
func.func @f16() -> f16 {
  %a = arith.constant 1.0 : f16
  %b = arith.constant 3.0 : f16
  %r = arith.divf %a, %b : f16
  return %r : f16
}

// 171 / 2^9
// CHECK-LABEL: @bf16
// CHECK-NEXT: bf16: 0.33398438
func.func @bf16() -> bf16 {
  %a = arith.constant 1.0 : bf16
  %b = arith.constant 3.0 : bf16
  %r = arith.divf %a, %b : bf16
  return %r : bf16
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<6xf32>: inf -inf nan nan -0 -0
func.func @special() -> tensor<6xf32> {
  %a = arith.constant dense<[1.0, 1.0, 0.0, 0x7F800000, -1.0, 0.0]> : tensor<6xf32>
  %b = arith.constant dense<[0.0, -0.0, 0.0, 0x7F800000, 0x7F800000, -2.0]> : tensor<6xf32>
  %r = arith.divf %a, %b : tensor<6xf32>
  return %r : tensor<6xf32>
}
