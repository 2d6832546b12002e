// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @to_bool
// CHECK-NEXT: tensor<2xi1>: 1 0
func.func @to_bool() -> tensor<2xi1> {
  %a = "tosa.const"() {values = dense<[6, 0]> : tensor<2xi32>}
      : () -> tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @from_bool
// CHECK-NEXT: tensor<2xi8>: 1 0
func.func @from_bool() -> tensor<2xi8> {
  %a = arith.constant dense<[true, false]> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @integers
// CHECK-NEXT: tensor<2xi8>: 1 -2
// CHECK-NEXT: tensor<2xf32>: 257 -2
func.func @integers() -> (tensor<2xi8>, tensor<2xf32>) {
  %a = arith.constant dense<[257, -2]> : tensor<2xi16>
  %r0 = tosa.cast %a : (tensor<2xi16>) -> tensor<2xi8>
  %r1 = tosa.cast %a : (tensor<2xi16>) -> tensor<2xf32>
  return %r0, %r1 : tensor<2xi8>, tensor<2xf32>
}

// CHECK-LABEL: @rounds_and_saturates
// CHECK-NEXT: tensor<5xi8>: 2 4 127 -128 poison
func.func @rounds_and_saturates() -> tensor<5xi8> {
  %a = arith.constant dense<[2.5, 3.5, 300.0, 0xFF800000, 0x7FC00000]>
      : tensor<5xf32>
  %r = tosa.cast %a : (tensor<5xf32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}
