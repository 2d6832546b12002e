// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @addui
// CHECK-NEXT: tensor<3xi8>: -128 0 -2
// CHECK-NEXT: tensor<3xi1>: 0 1 1
func.func @addui() -> (tensor<3xi8>, tensor<3xi1>) {
  %a = arith.constant dense<[127, -1, -1]> : tensor<3xi8>
  %b = arith.constant dense<[1, 1, -1]> : tensor<3xi8>
  %r:2 = arith.addui_extended %a, %b : tensor<3xi8>, tensor<3xi1>
  return %r#0, %r#1 : tensor<3xi8>, tensor<3xi1>
}

// CHECK-LABEL: @addui_i1
// CHECK-NEXT: tensor<2xi1>: 1 0
// CHECK-NEXT: tensor<2xi1>: 0 1
func.func @addui_i1() -> (tensor<2xi1>, tensor<2xi1>) {
  %a = arith.constant dense<[true, true]> : tensor<2xi1>
  %b = arith.constant dense<[false, true]> : tensor<2xi1>
  %r:2 = arith.addui_extended %a, %b : tensor<2xi1>, tensor<2xi1>
  return %r#0, %r#1 : tensor<2xi1>, tensor<2xi1>
}

// CHECK-LABEL: @addui_i64
// CHECK-NEXT: tensor<2xi64>: 1 -9223372036854775808
// CHECK-NEXT: tensor<2xi1>: 1 0
func.func @addui_i64() -> (tensor<2xi64>, tensor<2xi1>) {
  %a = arith.constant dense<[-1, 9223372036854775807]> : tensor<2xi64>
  %b = arith.constant dense<[2, 1]> : tensor<2xi64>
  %r:2 = arith.addui_extended %a, %b : tensor<2xi64>, tensor<2xi1>
  return %r#0, %r#1 : tensor<2xi64>, tensor<2xi1>
}

// CHECK-LABEL: @mulsi
// CHECK-NEXT: tensor<4xi8>: 44 1 0 -2
// CHECK-NEXT: tensor<4xi8>: 1 0 64 -1
func.func @mulsi() -> (tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[100, -1, -128, -1]> : tensor<4xi8>
  %b = arith.constant dense<[3, -1, -128, 2]> : tensor<4xi8>
  %r:2 = arith.mulsi_extended %a, %b : tensor<4xi8>
  return %r#0, %r#1 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @mulsi_i1
// CHECK-NEXT: i1: 1
// CHECK-NEXT: i1: 0
func.func @mulsi_i1() -> (i1, i1) {
  %a = arith.constant true
  %b = arith.constant true
  %r:2 = arith.mulsi_extended %a, %b : i1
  return %r#0, %r#1 : i1, i1
}

// CHECK-LABEL: @mulsi_i64
// CHECK-NEXT: tensor<2xi64>: 0 -2
// CHECK-NEXT: tensor<2xi64>: 4611686018427387904 -1
func.func @mulsi_i64() -> (tensor<2xi64>, tensor<2xi64>) {
  %a = arith.constant dense<[-9223372036854775808, -1]> : tensor<2xi64>
  %b = arith.constant dense<[-9223372036854775808, 2]> : tensor<2xi64>
  %r:2 = arith.mulsi_extended %a, %b : tensor<2xi64>
  return %r#0, %r#1 : tensor<2xi64>, tensor<2xi64>
}

// CHECK-LABEL: @mului
// CHECK-NEXT: tensor<3xi8>: 44 1 -2
// CHECK-NEXT: tensor<3xi8>: 1 -2 1
func.func @mului() -> (tensor<3xi8>, tensor<3xi8>) {
  %a = arith.constant dense<[100, -1, -1]> : tensor<3xi8>
  %b = arith.constant dense<[3, -1, 2]> : tensor<3xi8>
  %r:2 = arith.mului_extended %a, %b : tensor<3xi8>
  return %r#0, %r#1 : tensor<3xi8>, tensor<3xi8>
}

// CHECK-LABEL: @mului_i64
// CHECK-NEXT: tensor<2xi64>: 1 -2
// CHECK-NEXT: tensor<2xi64>: -2 1
func.func @mului_i64() -> (tensor<2xi64>, tensor<2xi64>) {
  %a = arith.constant dense<[-1, -1]> : tensor<2xi64>
  %b = arith.constant dense<[-1, 2]> : tensor<2xi64>
  %r:2 = arith.mului_extended %a, %b : tensor<2xi64>
  return %r#0, %r#1 : tensor<2xi64>, tensor<2xi64>
}
