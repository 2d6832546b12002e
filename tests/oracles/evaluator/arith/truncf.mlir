// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @f16
// CHECK-NEXT: tensor<6xf16>: 2048 2052 65504 inf -0 nan
func.func @f16() -> tensor<6xf16> {
  %a = arith.constant dense<[2049.0, 2051.0, 65519.0, 65520.0, -1.0e-10, 0x7FC00000]> : tensor<6xf32>
  %r = arith.truncf %a : tensor<6xf32> to tensor<6xf16>
  return %r : tensor<6xf16>
}

// CHECK-LABEL: @bf16
// CHECK-NEXT: tensor<4xbf16>: 256 260 258 inf
func.func @bf16() -> tensor<4xbf16> {
  %a = arith.constant dense<[257.0, 259.0, 257.5, 3.4e38]> : tensor<4xf32>
  %r = arith.truncf %a : tensor<4xf32> to tensor<4xbf16>
  return %r : tensor<4xbf16>
}

// CHECK-LABEL: @f32
// CHECK-NEXT: tensor<3xf32>: 0.1 inf 1e-45
func.func @f32() -> tensor<3xf32> {
  %a = arith.constant dense<[0.1, 1.0e300, 1.0e-45]> : tensor<3xf64>
  %r = arith.truncf %a : tensor<3xf64> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// Rounding to f32 first would give 2049, a tie, which would then round to 2048.
// CHECK-LABEL: @rounds_once
// CHECK-NEXT: f16: 2050
func.func @rounds_once() -> f16 {
  %a = arith.constant 2049.00000001 : f64
  %r = arith.truncf %a : f64 to f16
  return %r : f16
}

// CHECK-LABEL: @to_nearest_even
// CHECK-NEXT: tensor<4xf16>: 2048 -2048 2052 inf
func.func @to_nearest_even() -> tensor<4xf16> {
  %a = arith.constant dense<[2049.0, -2049.0, 2051.0, 70000.0]> : tensor<4xf32>
  %r = arith.truncf %a to_nearest_even : tensor<4xf32> to tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @downward
// CHECK-NEXT: tensor<4xf16>: 2048 -2050 2050 65504
func.func @downward() -> tensor<4xf16> {
  %a = arith.constant dense<[2049.0, -2049.0, 2051.0, 70000.0]> : tensor<4xf32>
  %r = arith.truncf %a downward : tensor<4xf32> to tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @upward
// CHECK-NEXT: tensor<4xf16>: 2050 -2048 2052 inf
func.func @upward() -> tensor<4xf16> {
  %a = arith.constant dense<[2049.0, -2049.0, 2051.0, 70000.0]> : tensor<4xf32>
  %r = arith.truncf %a upward : tensor<4xf32> to tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @toward_zero
// CHECK-NEXT: tensor<4xf16>: 2048 -2048 2050 65504
func.func @toward_zero() -> tensor<4xf16> {
  %a = arith.constant dense<[2049.0, -2049.0, 2051.0, 70000.0]> : tensor<4xf32>
  %r = arith.truncf %a toward_zero : tensor<4xf32> to tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @to_nearest_away
// CHECK-NEXT: tensor<4xf16>: 2050 -2050 2052 inf
func.func @to_nearest_away() -> tensor<4xf16> {
  %a = arith.constant dense<[2049.0, -2049.0, 2051.0, 70000.0]> : tensor<4xf32>
  %r = arith.truncf %a to_nearest_away : tensor<4xf32> to tensor<4xf16>
  return %r : tensor<4xf16>
}
