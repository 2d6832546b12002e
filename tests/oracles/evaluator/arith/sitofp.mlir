// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @signed
// CHECK-NEXT: tensor<3xf32>: 0 -128 127
func.func @signed() -> tensor<3xf32> {
  %a = arith.constant dense<[0, -128, 127]> : tensor<3xi8>
  %r = arith.sitofp %a : tensor<3xi8> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: f32: -1
func.func @i1() -> f32 {
  %a = arith.constant true
  %r = arith.sitofp %a : i1 to f32
  return %r : f32
}

// CHECK-LABEL: @f16
// CHECK-NEXT: tensor<3xf16>: 2048 2052 -inf
func.func @f16() -> tensor<3xf16> {
  %a = arith.constant dense<[2049, 2051, -70000]> : tensor<3xi32>
  %r = arith.sitofp %a : tensor<3xi32> to tensor<3xf16>
  return %r : tensor<3xf16>
}

// CHECK-LABEL: @bf16
// CHECK-NEXT: tensor<2xbf16>: 256 260
func.func @bf16() -> tensor<2xbf16> {
  %a = arith.constant dense<[257, 259]> : tensor<2xi32>
  %r = arith.sitofp %a : tensor<2xi32> to tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// CHECK-LABEL: @i64_limits
// CHECK-NEXT: tensor<2xf64>: -9223372036854775808 9223372036854775808
func.func @i64_limits() -> tensor<2xf64> {
  %a = arith.constant dense<[-9223372036854775808, 9223372036854775807]> : tensor<2xi64>
  %r = arith.sitofp %a : tensor<2xi64> to tensor<2xf64>
  return %r : tensor<2xf64>
}

// 2^60 + 2^36 + 1 rounds up to 2^60 + 2^37. Rounding to f64 first would turn it
// into a tie, which rounds down.
// CHECK-LABEL: @rounds_once
// CHECK-NEXT: f32: 1.1529216e+18
func.func @rounds_once() -> f32 {
  %a = arith.constant 1152921573326323713 : i64
  %r = arith.sitofp %a : i64 to f32
  return %r : f32
}
