// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @flips_the_sign
// CHECK-NEXT: tensor<4xf32>: -1.5 -0 0 -inf
func.func @flips_the_sign() -> tensor<4xf32> {
  %a = arith.constant dense<[1.5, 0.0, -0.0, 0x7F800000]> : tensor<4xf32>
  %r = arith.negf %a : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @nan
// CHECK-NEXT: f16: {{-?}}nan
func.func @nan() -> f16 {
  %a = arith.constant 0x7E00 : f16
  %r = arith.negf %a : f16
  return %r : f16
}
