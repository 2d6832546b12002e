// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @toward_zero
// CHECK-NEXT: tensor<5xi8>: 1 -1 0 127 -128
func.func @toward_zero() -> tensor<5xi8> {
  %a = arith.constant dense<[1.9, -1.9, -0.0, 127.9, -128.9]> : tensor<5xf32>
  %r = arith.fptosi %a : tensor<5xf32> to tensor<5xi8>
  return %r : tensor<5xi8>
}

// The definition does not say what a value out of range gives; it is poison in
// LLVM.
// CHECK-LABEL: @out_of_range
// CHECK-NEXT: tensor<4xi8>: poison poison poison poison
func.func @out_of_range() -> tensor<4xi8> {
  %a = arith.constant dense<[128.0, -129.0, 0x7F800000, 0x7FC00000]> : tensor<4xf32>
  %r = arith.fptosi %a : tensor<4xf32> to tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @i64_limits
// CHECK-NEXT: tensor<2xi64>: -9223372036854775808 poison
func.func @i64_limits() -> tensor<2xi64> {
  %a = arith.constant dense<[-9223372036854775808.0, 9223372036854775808.0]> : tensor<2xf64>
  %r = arith.fptosi %a : tensor<2xf64> to tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: tensor<3xi1>: 0 1 poison
func.func @i1() -> tensor<3xi1> {
  %a = arith.constant dense<[0.0, -1.0, 1.0]> : tensor<3xf32>
  %r = arith.fptosi %a : tensor<3xf32> to tensor<3xi1>
  return %r : tensor<3xi1>
}
