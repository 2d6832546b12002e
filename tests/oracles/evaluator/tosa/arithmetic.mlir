// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @broadcasts
// CHECK-NEXT: tensor<2x2xi32>: 11 12 21 22
// CHECK-NEXT: tensor<2x2xi32>: -9 -8 -19 -18
func.func @broadcasts() -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %a = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %b = arith.constant dense<[[10], [20]]> : tensor<2x1xi32>
  %r0 = tosa.add %a, %b : (tensor<1x2xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  %r1 = tosa.sub %a, %b : (tensor<1x2xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  return %r0, %r1 : tensor<2x2xi32>, tensor<2x2xi32>
}

// CHECK-LABEL: @either_zero
// CHECK-NEXT: tensor<2xf32>: [-0, 0] 3
func.func @either_zero() -> tensor<2xf32> {
  %a = arith.constant dense<[-0.0, 1.5]> : tensor<2xf32>
  %r = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @multiplies
// CHECK-NEXT: tensor<2xi32>: 10000 16384
// CHECK-NEXT: tensor<2xi32>: 3 -2
func.func @multiplies() -> (tensor<2xi32>, tensor<2xi32>) {
  %zero = arith.constant dense<0> : tensor<1xi8>
  %two = arith.constant dense<2> : tensor<1xi8>
  %a = arith.constant dense<[100, -128]> : tensor<2xi8>
  %b = arith.constant dense<[5, -5]> : tensor<2xi32>
  %c = arith.constant dense<2> : tensor<1xi32>
  %r0 = tosa.mul %a, %a, %zero
      : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  %r1 = tosa.mul %b, %c, %two
      : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r0, %r1 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @divides_and_shifts
// CHECK-NEXT: tensor<2xi32>: 3 -3
// CHECK-NEXT: tensor<2xi32>: 28 -28
// CHECK-NEXT: tensor<2xi32>: 1 1073741822
// CHECK-NEXT: tensor<2xi32>: 1 -2
// CHECK-NEXT: tensor<2xi32>: 2 -2
!t = tensor<2xi32>
func.func @divides_and_shifts() -> (!t, !t, !t, !t, !t) {
  %a = arith.constant dense<[7, -7]> : !t
  %b = arith.constant dense<2> : !t
  %r0 = tosa.intdiv %a, %b : (!t, !t) -> !t
  %r1 = tosa.logical_left_shift %a, %b : (!t, !t) -> !t
  %r2 = tosa.logical_right_shift %a, %b : (!t, !t) -> !t
  %r3 = tosa.arithmetic_right_shift %a, %b {round = false} : (!t, !t) -> !t
  %r4 = tosa.arithmetic_right_shift %a, %b {round = true} : (!t, !t) -> !t
  return %r0, %r1, %r2, %r3, %r4 : !t, !t, !t, !t, !t
}

// CHECK-LABEL: @bits
// CHECK-NEXT: tensor<2xi32>: 2 2
// CHECK-NEXT: tensor<2xi32>: 7 -1
// CHECK-NEXT: tensor<2xi32>: 5 -3
// CHECK-NEXT: tensor<2xi32>: -7 1
// CHECK-NEXT: tensor<2xi32>: 29 0
// CHECK-NEXT: tensor<2xi32>: 6 2
func.func @bits() -> (!t, !t, !t, !t, !t, !t) {
  %a = arith.constant dense<[6, -2]> : !t
  %b = arith.constant dense<3> : !t
  %r0 = tosa.bitwise_and %a, %b : (!t, !t) -> !t
  %r1 = tosa.bitwise_or %a, %b : (!t, !t) -> !t
  %r2 = tosa.bitwise_xor %a, %b : (!t, !t) -> !t
  %r3 = tosa.bitwise_not %a : (!t) -> !t
  %r4 = tosa.clz %a : (!t) -> !t
  %r5 = tosa.abs %a : (!t) -> !t
  return %r0, %r1, %r2, %r3, %r4, %r5 : !t, !t, !t, !t, !t, !t
}

// CHECK-LABEL: @negate_saturates
// CHECK-NEXT: tensor<2xi8>: 127 -1
func.func @negate_saturates() -> tensor<2xi8> {
  %a = arith.constant dense<[-128, 5]> : tensor<2xi8>
  %in = arith.constant dense<1> : tensor<1xi8>
  %out = arith.constant dense<3> : tensor<1xi8>
  %r = tosa.negate %a, %in, %out
      : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
