// RUN: misfold eval %s | FileCheck %s --match-full-lines

// IEEE 754 rounds a square root correctly, so it is exact.

// CHECK-LABEL: @f32
// CHECK-NEXT: tensor<2xf32>: 2.5 1.4142135
func.func @f32() -> tensor<2xf32> {
  %a = arith.constant dense<[6.25, 2.0]> : tensor<2xf32>
  %r = math.sqrt %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @f64
// CHECK-NEXT: f64: 1.4142135623730951
func.func @f64() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.sqrt %a : f64
  return %r : f64
}

// CHECK-LABEL: @f16
// CHECK-NEXT: f16: 1.4140625
func.func @f16() -> f16 {
  %a = arith.constant 2.0 : f16
  %r = math.sqrt %a : f16
  return %r : f16
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<5xf32>: 0 -0 nan inf nan
func.func @special() -> tensor<5xf32> {
  %a = arith.constant dense<[0.0, -0.0, -1.0, 0x7F800000, 0x7FC00000]> : tensor<5xf32>
  %r = math.sqrt %a : tensor<5xf32>
  return %r : tensor<5xf32>
}
