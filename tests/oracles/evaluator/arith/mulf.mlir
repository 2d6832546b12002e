// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ordinary
// CHECK-NEXT: tensor<2xf64>: -6 0.30000000000000004
func.func @ordinary() -> tensor<2xf64> {
  %a = arith.constant dense<[1.5, 0.1]> : tensor<2xf64>
  %b = arith.constant dense<[-4.0, 3.0]> : tensor<2xf64>
  %r = arith.mulf %a, %b : tensor<2xf64>
  return %r : tensor<2xf64>
}

// CHECK-LABEL: @special
// CHECK-NEXT: tensor<6xf32>: -0 0 nan nan inf -0
func.func @special() -> tensor<6xf32> {
  %a = arith.constant dense<[0.0, -0.0, 0.0, 0x7FC00000, 1.0e30, -1.0e-30]> : tensor<6xf32>
  %b = arith.constant dense<[-1.0, -1.0, 0x7F800000, 0.0, 1.0e30, 1.0e-30]> : tensor<6xf32>
  %r = arith.mulf %a, %b : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @rounds_f16
// CHECK-NEXT: tensor<2xf16>: 2208 inf
func.func @rounds_f16() -> tensor<2xf16> {
  %a = arith.constant dense<[47.0, 256.0]> : tensor<2xf16>
  %b = arith.constant dense<[47.0, 256.0]> : tensor<2xf16>
  %r = arith.mulf %a, %b : tensor<2xf16>
  return %r : tensor<2xf16>
}

// CHECK-LABEL: @rounds_bf16
// CHECK-NEXT: tensor<2xbf16>: 288 260
func.func @rounds_bf16() -> tensor<2xbf16> {
  %a = arith.constant dense<[17.0, 7.0]> : tensor<2xbf16>
  %b = arith.constant dense<[17.0, 37.0]> : tensor<2xbf16>
  %r = arith.mulf %a, %b : tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// 0.5 and 1.5 times 2^-24 round to 0 and 2^-23.
// CHECK-LABEL: @subnormal_ties
// CHECK-NEXT: tensor<2xf16>: 0 1.1920929e-07
func.func @subnormal_ties() -> tensor<2xf16> {
  %a = arith.constant dense<[0x0001, 0x0003]> : tensor<2xf16>
  %b = arith.constant dense<[0.5, 0.5]> : tensor<2xf16>
  %r = arith.mulf %a, %b : tensor<2xf16>
  return %r : tensor<2xf16>
}
