// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @signs
// CHECK-NEXT: tensor<6xi32>: 4 -3 -3 4 -2 0
func.func @signs() -> tensor<6xi32> {
  %a = arith.constant dense<[7, -7, 7, -7, -6, 0]> : tensor<6xi32>
  %b = arith.constant dense<[2, 2, -2, -2, 3, -5]> : tensor<6xi32>
  %r = arith.ceildivsi %a, %b : tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: tensor<2xi64>: -3074457345618258602 0
func.func @i64() -> tensor<2xi64> {
  %a = arith.constant dense<[-9223372036854775808, 9223372036854775807]> : tensor<2xi64>
  %b = arith.constant dense<[3, -9223372036854775808]> : tensor<2xi64>
  %r = arith.ceildivsi %a, %b : tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @one_element_by_zero: undefined: {{.+}}
func.func @one_element_by_zero() -> tensor<2xi32> {
  %a = arith.constant dense<[1, 1]> : tensor<2xi32>
  %b = arith.constant dense<[1, 0]> : tensor<2xi32>
  %r = arith.ceildivsi %a, %b : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @overflow: undefined: {{.+}}
func.func @overflow() -> i8 {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %r = arith.ceildivsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @overflow_i64: undefined: {{.+}}
func.func @overflow_i64() -> i64 {
  %a = arith.constant -9223372036854775808 : i64
  %b = arith.constant -1 : i64
  %r = arith.ceildivsi %a, %b : i64
  return %r : i64
}
