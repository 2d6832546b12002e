// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ordinary
// CHECK-NEXT: f32: -2.5
func.func @ordinary() -> f32 {
  %a = arith.constant 1.5 : f32
  %b = arith.constant 4.0 : f32
  %r = arith.subf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @zeros
// CHECK-NEXT: tensor<5xf32>: 0 -0 0 0 0
func.func @zeros() -> tensor<5xf32> {
  %a = arith.constant dense<[0.0, -0.0, 0.0, -0.0, 1.0]> : tensor<5xf32>
  %b = arith.constant dense<[0.0, 0.0, -0.0, -0.0, 1.0]> : tensor<5xf32>
  %r = arith.subf %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<3xf32>: nan -inf nan
func.func @special() -> tensor<3xf32> {
  %a = arith.constant dense<[0x7F800000, 1.0, 0x7FC00000]> : tensor<3xf32>
  %b = arith.constant dense<[0x7F800000, 0x7F800000, 1.0]> : tensor<3xf32>
  %r = arith.subf %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @subnormal
// CHECK-NEXT: f32: 1e-45
func.func @subnormal() -> f32 {
  %a = arith.constant 0x00800001 : f32
  %b = arith.constant 0x00800000 : f32
  %r = arith.subf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @ties_to_even_f16
// CHECK-NEXT: tensor<2xf16>: 4096 4092
func.func @ties_to_even_f16() -> tensor<2xf16> {
  %a = arith.constant dense<[4096.0, 4096.0]> : tensor<2xf16>
  %b = arith.constant dense<[1.0, 3.0]> : tensor<2xf16>
  %r = arith.subf %a, %b : tensor<2xf16>
  return %r : tensor<2xf16>
}
