// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @andi
// CHECK-NEXT: tensor<3xi64>: 8 5 0
func.func @andi() -> tensor<3xi64> {
  %a = arith.constant dense<[12, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[10, 5, 9223372036854775807]> : tensor<3xi64>
  %r = arith.andi %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @andi_i1
// CHECK-NEXT: tensor<4xi1>: 0 0 0 1
func.func @andi_i1() -> tensor<4xi1> {
  %a = arith.constant dense<[false, false, true, true]> : tensor<4xi1>
  %b = arith.constant dense<[false, true, false, true]> : tensor<4xi1>
  %r = arith.andi %a, %b : tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @ori
// CHECK-NEXT: tensor<3xi64>: 14 -1 -1
func.func @ori() -> tensor<3xi64> {
  %a = arith.constant dense<[12, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[10, 5, 9223372036854775807]> : tensor<3xi64>
  %r = arith.ori %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @ori_i1
// CHECK-NEXT: tensor<4xi1>: 0 1 1 1
func.func @ori_i1() -> tensor<4xi1> {
  %a = arith.constant dense<[false, false, true, true]> : tensor<4xi1>
  %b = arith.constant dense<[false, true, false, true]> : tensor<4xi1>
  %r = arith.ori %a, %b : tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @xori
// CHECK-NEXT: tensor<3xi64>: 6 -6 -1
func.func @xori() -> tensor<3xi64> {
  %a = arith.constant dense<[12, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[10, 5, 9223372036854775807]> : tensor<3xi64>
  %r = arith.xori %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @xori_i1
// CHECK-NEXT: tensor<4xi1>: 0 1 1 0
func.func @xori_i1() -> tensor<4xi1> {
  %a = arith.constant dense<[false, false, true, true]> : tensor<4xi1>
  %b = arith.constant dense<[false, true, false, true]> : tensor<4xi1>
  %r = arith.xori %a, %b : tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @zero_does_not_mask_poison
// CHECK-NEXT: i32: poison
func.func @zero_does_not_mask_poison() -> i32 {
  %a = arith.constant 0 : i32
  %p = ub.poison : i32
  %r = arith.andi %a, %p : i32
  return %r : i32
}
