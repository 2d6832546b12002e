// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @shifts
// CHECK-NEXT: tensor<5xi8>: 3 124 1 poison poison
func.func @shifts() -> tensor<5xi8> {
  %a = arith.constant dense<[7, -7, -128, 1, 1]> : tensor<5xi8>
  %b = arith.constant dense<[1, 1, 7, 8, -1]> : tensor<5xi8>
  %r = arith.shrui %a, %b : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: tensor<3xi64>: 9223372036854775807 1 poison
func.func @i64() -> tensor<3xi64> {
  %a = arith.constant dense<[-1, -9223372036854775808, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[1, 63, 64]> : tensor<3xi64>
  %r = arith.shrui %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @exact
// CHECK-NEXT: tensor<4xi8>: 1 31 poison poison
func.func @exact() -> tensor<4xi8> {
  %a = arith.constant dense<[8, -8, 9, -7]> : tensor<4xi8>
  %b = arith.constant dense<[3, 3, 3, 1]> : tensor<4xi8>
  %r = arith.shrui %a, %b exact : tensor<4xi8>
  return %r : tensor<4xi8>
}
