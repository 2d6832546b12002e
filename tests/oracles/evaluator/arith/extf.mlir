// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @f16
// CHECK-NEXT: tensor<5xf32>: 65504 5.9604645e-08 -0 inf nan
func.func @f16() -> tensor<5xf32> {
  %a = arith.constant dense<[65504.0, 0x0001, -0.0, 0x7C00, 0x7E00]> : tensor<5xf16>
  %r = arith.extf %a : tensor<5xf16> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @bf16
// CHECK-NEXT: f64: 0.10009765625
func.func @bf16() -> f64 {
  %a = arith.constant 0.1 : bf16
  %r = arith.extf %a : bf16 to f64
  return %r : f64
}

// CHECK-LABEL: @f32
// CHECK-NEXT: f64: 0.10000000149011612
func.func @f32() -> f64 {
  %a = arith.constant 0.1 : f32
  %r = arith.extf %a : f32 to f64
  return %r : f64
}
