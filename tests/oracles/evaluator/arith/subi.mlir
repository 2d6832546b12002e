// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @wraps
// CHECK-NEXT: tensor<4xi8>: -2 -128 127 -128
func.func @wraps() -> tensor<4xi8> {
  %a = arith.constant dense<[5, 0, -128, 127]> : tensor<4xi8>
  %b = arith.constant dense<[7, -128, 1, -1]> : tensor<4xi8>
  %r = arith.subi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: i64: 9223372036854775807
func.func @i64() -> i64 {
  %a = arith.constant -9223372036854775808 : i64
  %b = arith.constant 1 : i64
  %r = arith.subi %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: @nsw
// CHECK-NEXT: tensor<4xi8>: poison 127 poison -1
func.func @nsw() -> tensor<4xi8> {
  %a = arith.constant dense<[0, -1, -128, 0]> : tensor<4xi8>
  %b = arith.constant dense<[-128, -128, 1, 1]> : tensor<4xi8>
  %r = arith.subi %a, %b overflow<nsw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nuw
// CHECK-NEXT: tensor<4xi8>: poison 127 0 poison
func.func @nuw() -> tensor<4xi8> {
  %a = arith.constant dense<[0, -128, 5, 5]> : tensor<4xi8>
  %b = arith.constant dense<[1, 1, 5, -1]> : tensor<4xi8>
  %r = arith.subi %a, %b overflow<nuw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nsw_i64
// CHECK-NEXT: tensor<2xi64>: poison 9223372036854775807
func.func @nsw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[0, -1]> : tensor<2xi64>
  %b = arith.constant dense<[-9223372036854775808, -9223372036854775808]> : tensor<2xi64>
  %r = arith.subi %a, %b overflow<nsw> : tensor<2xi64>
  return %r : tensor<2xi64>
}
