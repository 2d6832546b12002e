// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @wraps
// CHECK-NEXT: tensor<4xi8>: -12 0 -128 44
func.func @wraps() -> tensor<4xi8> {
  %a = arith.constant dense<[3, 16, -128, 100]> : tensor<4xi8>
  %b = arith.constant dense<[-4, 16, -1, 3]> : tensor<4xi8>
  %r = arith.muli %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: i64: 1
func.func @i64() -> i64 {
  %a = arith.constant 9223372036854775807 : i64
  %b = arith.constant 9223372036854775807 : i64
  %r = arith.muli %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: @nsw
// CHECK-NEXT: tensor<4xi8>: poison -128 poison 1
func.func @nsw() -> tensor<4xi8> {
  %a = arith.constant dense<[64, -64, -128, -1]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -1, -1]> : tensor<4xi8>
  %r = arith.muli %a, %b overflow<nsw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nuw
// CHECK-NEXT: tensor<4xi8>: -128 -1 poison poison
func.func @nuw() -> tensor<4xi8> {
  %a = arith.constant dense<[64, 15, 16, -1]> : tensor<4xi8>
  %b = arith.constant dense<[2, 17, 16, -1]> : tensor<4xi8>
  %r = arith.muli %a, %b overflow<nuw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nsw_i64
// CHECK-NEXT: tensor<2xi64>: poison -9223372036854775808
func.func @nsw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[4294967296, -4294967296]> : tensor<2xi64>
  %b = arith.constant dense<[2147483648, 2147483648]> : tensor<2xi64>
  %r = arith.muli %a, %b overflow<nsw> : tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @nuw_i64
// CHECK-NEXT: tensor<2xi64>: -9223372036854775808 poison
func.func @nuw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[4294967296, -1]> : tensor<2xi64>
  %b = arith.constant dense<[2147483648, -1]> : tensor<2xi64>
  %r = arith.muli %a, %b overflow<nuw> : tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @zero_times_poison
// CHECK-NEXT: i32: poison
func.func @zero_times_poison() -> i32 {
  %a = arith.constant 0 : i32
  %p = ub.poison : i32
  %r = arith.muli %a, %p : i32
  return %r : i32
}
