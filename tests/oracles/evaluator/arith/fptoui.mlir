// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @toward_zero
// CHECK-NEXT: tensor<4xi8>: 1 0 -128 -1
func.func @toward_zero() -> tensor<4xi8> {
  %a = arith.constant dense<[1.9, -0.9, 128.0, 255.9]> : tensor<4xf32>
  %r = arith.fptoui %a : tensor<4xf32> to tensor<4xi8>
  return %r : tensor<4xi8>
}

// The definition does not say what a value out of range gives; it is poison in
// LLVM.
// CHECK-LABEL: @out_of_range
// CHECK-NEXT: tensor<4xi8>: poison poison poison poison
func.func @out_of_range() -> tensor<4xi8> {
  %a = arith.constant dense<[256.0, -1.0, 0x7F800000, 0x7FC00000]> : tensor<4xf32>
  %r = arith.fptoui %a : tensor<4xf32> to tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @i64_limits
// CHECK-NEXT: tensor<2xi64>: -9223372036854775808 poison
func.func @i64_limits() -> tensor<2xi64> {
  %a = arith.constant dense<[9223372036854775808.0, 18446744073709551616.0]> : tensor<2xf64>
  %r = arith.fptoui %a : tensor<2xf64> to tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: tensor<3xi1>: 0 1 poison
func.func @i1() -> tensor<3xi1> {
  %a = arith.constant dense<[0.0, 1.0, 2.0]> : tensor<3xf32>
  %r = arith.fptoui %a : tensor<3xf32> to tensor<3xi1>
  return %r : tensor<3xi1>
}
