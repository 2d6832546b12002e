// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @unsigned
// CHECK-NEXT: tensor<3xf32>: 0 128 255
func.func @unsigned() -> tensor<3xf32> {
  %a = arith.constant dense<[0, -128, -1]> : tensor<3xi8>
  %r = arith.uitofp %a : tensor<3xi8> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: f32: 1
func.func @i1() -> f32 {
  %a = arith.constant true
  %r = arith.uitofp %a : i1 to f32
  return %r : f32
}

// CHECK-LABEL: @f16
// CHECK-NEXT: tensor<2xf16>: 2048 inf
func.func @f16() -> tensor<2xf16> {
  %a = arith.constant dense<[2049, -1]> : tensor<2xi16>
  %r = arith.uitofp %a : tensor<2xi16> to tensor<2xf16>
  return %r : tensor<2xf16>
}

// CHECK-LABEL: @i64_limit
// CHECK-NEXT: f32: 1.8446744e+19
func.func @i64_limit() -> f32 {
  %a = arith.constant -1 : i64
  %r = arith.uitofp %a : i64 to f32
  return %r : f32
}

// 2^63 + 2^39 + 1 rounds up to 2^63 + 2^40. Rounding to f64 first would turn it
// into a tie, which rounds down.
// CHECK-LABEL: @rounds_once
// CHECK-NEXT: f32: 9.223373e+18
func.func @rounds_once() -> f32 {
  %a = arith.constant -9223371487098961919 : i64
  %r = arith.uitofp %a : i64 to f32
  return %r : f32
}
