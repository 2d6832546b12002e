// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @signs
// CHECK-NEXT: tensor<6xi32>: 1 -1 1 -1 0 0
func.func @signs() -> tensor<6xi32> {
  %a = arith.constant dense<[7, -7, 7, -7, -6, 0]> : tensor<6xi32>
  %b = arith.constant dense<[2, 2, -2, -2, 3, -5]> : tensor<6xi32>
  %r = arith.remsi %a, %b : tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: tensor<2xi64>: -2 9223372036854775807
func.func @i64() -> tensor<2xi64> {
  %a = arith.constant dense<[-9223372036854775808, 9223372036854775807]> : tensor<2xi64>
  %b = arith.constant dense<[3, -9223372036854775808]> : tensor<2xi64>
  %r = arith.remsi %a, %b : tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @one_element_by_zero: undefined: {{.+}}
func.func @one_element_by_zero() -> tensor<2xi32> {
  %a = arith.constant dense<[1, 1]> : tensor<2xi32>
  %b = arith.constant dense<[1, 0]> : tensor<2xi32>
  %r = arith.remsi %a, %b : tensor<2xi32>
  return %r : tensor<2xi32>
}

// The definition names only division by zero, but llvm.srem, to which the op
// lowers, is undefined here too.
// CHECK-LABEL: @minimum_by_minus_one: undefined: {{.+}}
func.func @minimum_by_minus_one() -> i64 {
  %a = arith.constant -9223372036854775808 : i64
  %b = arith.constant -1 : i64
  %r = arith.remsi %a, %b : i64
  return %r : i64
}
