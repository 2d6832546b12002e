// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ordinary
// CHECK-NEXT: f32: 10
func.func @ordinary() -> f32 {
  %a = arith.constant 2.0 : f32
  %b = arith.constant 3.0 : f32
  %c = arith.constant 4.0 : f32
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}

// Each product is not representable in its type, and the addend cancels all of
// it but 1. So rounding the product would give a different result.
// CHECK-LABEL: @rounds_once_f32
// CHECK-NEXT: f32: 1
func.func @rounds_once_f32() -> f32 {
  %a = arith.constant 4097.0 : f32
  %b = arith.constant 4097.0 : f32
  %c = arith.constant -16785408.0 : f32
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}

// CHECK-LABEL: @rounds_once_f16
// CHECK-NEXT: f16: 1
func.func @rounds_once_f16() -> f16 {
  %a = arith.constant 47.0 : f16
  %b = arith.constant 47.0 : f16
  %c = arith.constant -2208.0 : f16
  %r = math.fma %a, %b, %c : f16
  return %r : f16
}

// CHECK-LABEL: @rounds_once_bf16
// CHECK-NEXT: bf16: 1
func.func @rounds_once_bf16() -> bf16 {
  %a = arith.constant 17.0 : bf16
  %b = arith.constant 17.0 : bf16
  %c = arith.constant -288.0 : bf16
  %r = math.fma %a, %b, %c : bf16
  return %r : bf16
}

// CHECK-LABEL: @rounds_once_f64
// CHECK-NEXT: f64: 1
func.func @rounds_once_f64() -> f64 {
  %a = arith.constant 134217729.0 : f64
  %b = arith.constant 134217729.0 : f64
  %c = arith.constant -18014398777917440.0 : f64
  %r = math.fma %a, %b, %c : f64
  return %r : f64
}

// CHECK-LABEL: @tiny_addend_breaks_a_tie
// CHECK-NEXT: f32: 16785410
func.func @tiny_addend_breaks_a_tie() -> f32 {
  %a = arith.constant 4097.0 : f32
  %b = arith.constant 4097.0 : f32
  %c = arith.constant 1.0e-30 : f32
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<4xf16>: nan -0 0 32
func.func @special() -> tensor<4xf16> {
  %a = arith.constant dense<[0.0, -0.0, -0.0, 256.0]> : tensor<4xf16>
  %b = arith.constant dense<[0x7C00, 1.0, 1.0, 256.0]> : tensor<4xf16>
  %c = arith.constant dense<[1.0, -0.0, 0.0, -65504.0]> : tensor<4xf16>
  %r = math.fma %a, %b, %c : tensor<4xf16>
  return %r : tensor<4xf16>
}
