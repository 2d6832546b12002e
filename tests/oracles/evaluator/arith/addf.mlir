// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ordinary
// CHECK-NEXT: tensor<2xf64>: 3.75 0.30000000000000004
func.func @ordinary() -> tensor<2xf64> {
  %a = arith.constant dense<[1.5, 0.1]> : tensor<2xf64>
  %b = arith.constant dense<[2.25, 0.2]> : tensor<2xf64>
  %r = arith.addf %a, %b : tensor<2xf64>
  return %r : tensor<2xf64>
}

// CHECK-LABEL: @zeros
// CHECK-NEXT: tensor<4xf32>: 0 0 -0 0
func.func @zeros() -> tensor<4xf32> {
  %a = arith.constant dense<[0.0, -0.0, -0.0, 1.0]> : tensor<4xf32>
  %b = arith.constant dense<[-0.0, 0.0, -0.0, -1.0]> : tensor<4xf32>
  %r = arith.addf %a, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<4xf32>: inf nan nan inf
func.func @special() -> tensor<4xf32> {
  %a = arith.constant dense<[0x7F800000, 0x7F800000, 0x7FC00000, 3.0e38]> : tensor<4xf32>
  %b = arith.constant dense<[1.0, 0xFF800000, 1.0, 3.0e38]> : tensor<4xf32>
  %r = arith.addf %a, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @ties_to_even_f32
// CHECK-NEXT: tensor<2xf32>: 16777216 16777220
func.func @ties_to_even_f32() -> tensor<2xf32> {
  %a = arith.constant dense<[16777216.0, 16777216.0]> : tensor<2xf32>
  %b = arith.constant dense<[1.0, 3.0]> : tensor<2xf32>
  %r = arith.addf %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @ties_to_even_f16
// CHECK-NEXT: tensor<4xf16>: 2048 2052 65504 inf
func.func @ties_to_even_f16() -> tensor<4xf16> {
  %a = arith.constant dense<[2048.0, 2048.0, 65504.0, 65504.0]> : tensor<4xf16>
  %b = arith.constant dense<[1.0, 3.0, 15.0, 16.0]> : tensor<4xf16>
  %r = arith.addf %a, %b : tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: @ties_to_even_bf16
// CHECK-NEXT: tensor<2xbf16>: 256 260
func.func @ties_to_even_bf16() -> tensor<2xbf16> {
  %a = arith.constant dense<[256.0, 256.0]> : tensor<2xbf16>
  %b = arith.constant dense<[1.0, 3.0]> : tensor<2xbf16>
  %r = arith.addf %a, %b : tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// CHECK-LABEL: @poison
// CHECK-NEXT: f32: poison
func.func @poison() -> f32 {
  %a = arith.constant 0x7FC00000 : f32
  %p = ub.poison : f32
  %r = arith.addf %a, %p : f32
  return %r : f32
}
