// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @unsigned
// CHECK-NEXT: tensor<5xi8>: 4 125 1 1 0
func.func @unsigned() -> tensor<5xi8> {
  %a = arith.constant dense<[7, -7, 6, -1, 0]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, -2, -1, 3]> : tensor<5xi8>
  %r = arith.ceildivui %a, %b : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: i64: -9223372036854775808
func.func @i64() -> i64 {
  %a = arith.constant -1 : i64
  %b = arith.constant 2 : i64
  %r = arith.ceildivui %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: @i1
// CHECK-NEXT: tensor<2xi1>: 0 1
func.func @i1() -> tensor<2xi1> {
  %a = arith.constant dense<[false, true]> : tensor<2xi1>
  %b = arith.constant dense<[true, true]> : tensor<2xi1>
  %r = arith.ceildivui %a, %b : tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @no_signed_overflow
// CHECK-NEXT: i8: 1
func.func @no_signed_overflow() -> i8 {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %r = arith.ceildivui %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @one_element_by_zero: undefined: {{.+}}
func.func @one_element_by_zero() -> tensor<2xi32> {
  %a = arith.constant dense<[1, 1]> : tensor<2xi32>
  %b = arith.constant dense<[1, 0]> : tensor<2xi32>
  %r = arith.ceildivui %a, %b : tensor<2xi32>
  return %r : tensor<2xi32>
}
