// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @shifts
// CHECK-NEXT: tensor<5xi8>: 3 -128 -16 poison poison
func.func @shifts() -> tensor<5xi8> {
  %a = arith.constant dense<[3, 3, -1, 1, 1]> : tensor<5xi8>
  %b = arith.constant dense<[0, 7, 4, 8, -1]> : tensor<5xi8>
  %r = arith.shli %a, %b : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: tensor<2xi1>: 1 poison
func.func @i1() -> tensor<2xi1> {
  %a = arith.constant dense<[true, true]> : tensor<2xi1>
  %b = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = arith.shli %a, %b : tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: tensor<3xi64>: -9223372036854775808 poison poison
func.func @i64() -> tensor<3xi64> {
  %a = arith.constant dense<[1, 1, 1]> : tensor<3xi64>
  %b = arith.constant dense<[63, 64, 4294967296]> : tensor<3xi64>
  %r = arith.shli %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @nsw
// CHECK-NEXT: tensor<4xi8>: 64 poison -128 poison
func.func @nsw() -> tensor<4xi8> {
  %a = arith.constant dense<[1, 1, -1, -65]> : tensor<4xi8>
  %b = arith.constant dense<[6, 7, 7, 1]> : tensor<4xi8>
  %r = arith.shli %a, %b overflow<nsw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nuw
// CHECK-NEXT: tensor<4xi8>: -128 poison -1 poison
func.func @nuw() -> tensor<4xi8> {
  %a = arith.constant dense<[1, 2, -1, -1]> : tensor<4xi8>
  %b = arith.constant dense<[7, 7, 0, 1]> : tensor<4xi8>
  %r = arith.shli %a, %b overflow<nuw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nsw_i64
// CHECK-NEXT: tensor<2xi64>: poison -9223372036854775808
func.func @nsw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi64>
  %b = arith.constant dense<[63, 63]> : tensor<2xi64>
  %r = arith.shli %a, %b overflow<nsw> : tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @nuw_i64
// CHECK-NEXT: tensor<2xi64>: -9223372036854775808 poison
func.func @nuw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi64>
  %b = arith.constant dense<[63, 63]> : tensor<2xi64>
  %r = arith.shli %a, %b overflow<nuw> : tensor<2xi64>
  return %r : tensor<2xi64>
}
