// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @signs
// CHECK-NEXT: tensor<5xf32>: -2 2 -2 -0 -inf
func.func @signs() -> tensor<5xf32> {
  %a = arith.constant dense<[2.0, -2.0, 2.0, 0.0, 0x7F800000]> : tensor<5xf32>
  %b = arith.constant dense<[-1.0, 1.0, -0.0, -3.0, -1.0]> : tensor<5xf32>
  %r = math.copysign %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @nan_magnitude
// CHECK-NEXT: f16: nan
func.func @nan_magnitude() -> f16 {
  %a = arith.constant 0x7E00 : f16
  %b = arith.constant 1.0 : f16
  %r = math.copysign %a, %b : f16
  return %r : f16
}

// IEEE 754 does not specify the sign of a computed NaN.
// CHECK-LABEL: @sign_of_computed_nan
// CHECK-NEXT: f32: {{unknown|\[-1, 1\]}}
func.func @sign_of_computed_nan() -> f32 {
  %z = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %nan = arith.divf %z, %z : f32
  %r = math.copysign %one, %nan : f32
  return %r : f32
}
