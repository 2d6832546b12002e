// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @extsi
// CHECK-NEXT: tensor<3xi64>: 127 -128 -1
func.func @extsi() -> tensor<3xi64> {
  %a = arith.constant dense<[127, -128, -1]> : tensor<3xi8>
  %r = arith.extsi %a : tensor<3xi8> to tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @extsi_i1
// CHECK-NEXT: tensor<2xi8>: 0 -1
func.func @extsi_i1() -> tensor<2xi8> {
  %a = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = arith.extsi %a : tensor<2xi1> to tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @extui
// CHECK-NEXT: tensor<3xi64>: 5 2147483648 4294967295
func.func @extui() -> tensor<3xi64> {
  %a = arith.constant dense<[5, -2147483648, -1]> : tensor<3xi32>
  %r = arith.extui %a : tensor<3xi32> to tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @extui_i1
// CHECK-NEXT: tensor<2xi8>: 0 1
func.func @extui_i1() -> tensor<2xi8> {
  %a = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = arith.extui %a : tensor<2xi1> to tensor<2xi8>
  return %r : tensor<2xi8>
}
