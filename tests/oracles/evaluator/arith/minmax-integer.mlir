// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @maxsi
// CHECK-NEXT: tensor<3xi64>: 2 1 9223372036854775807
func.func @maxsi() -> tensor<3xi64> {
  %a = arith.constant dense<[1, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[2, 1, 9223372036854775807]> : tensor<3xi64>
  %r = arith.maxsi %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @maxsi_i1
// CHECK-NEXT: i1: 0
func.func @maxsi_i1() -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.maxsi %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @minsi
// CHECK-NEXT: tensor<3xi64>: 1 -1 -9223372036854775808
func.func @minsi() -> tensor<3xi64> {
  %a = arith.constant dense<[1, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[2, 1, 9223372036854775807]> : tensor<3xi64>
  %r = arith.minsi %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @minsi_i1
// CHECK-NEXT: i1: 1
func.func @minsi_i1() -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.minsi %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @maxui
// CHECK-NEXT: tensor<3xi64>: 2 -1 -9223372036854775808
func.func @maxui() -> tensor<3xi64> {
  %a = arith.constant dense<[1, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[2, 1, 9223372036854775807]> : tensor<3xi64>
  %r = arith.maxui %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @maxui_i1
// CHECK-NEXT: i1: 1
func.func @maxui_i1() -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.maxui %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @minui
// CHECK-NEXT: tensor<3xi64>: 1 1 9223372036854775807
func.func @minui() -> tensor<3xi64> {
  %a = arith.constant dense<[1, -1, -9223372036854775808]> : tensor<3xi64>
  %b = arith.constant dense<[2, 1, 9223372036854775807]> : tensor<3xi64>
  %r = arith.minui %a, %b : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @minui_i1
// CHECK-NEXT: i1: 0
func.func @minui_i1() -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.minui %a, %b : i1
  return %r : i1
}
