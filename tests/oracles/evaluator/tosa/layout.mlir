// RUN: misfold eval %s | FileCheck %s --match-full-lines

!t = tensor<2x3xi32>
!any = tensor<?x?xi32>
!two = !tosa.shape<2>

// CHECK-LABEL: @moves
// CHECK-NEXT: tensor<?x?xi32> of sizes [3, 2]: 1 4 2 5 3 6
// CHECK-NEXT: tensor<?x?xi32> of sizes [2, 3]: 3 2 1 6 5 4
// CHECK-NEXT: tensor<?x?xi32> of sizes [1, 6]: 1 2 3 4 5 6
// CHECK-NEXT: tensor<?x?xi32> of sizes [1, 2]: 5 6
func.func @moves() -> (!any, !any, !any, !any) {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !t
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !two
  %row = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !two
  %r0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (!t) -> !any
  %r1 = tosa.reverse %a {axis = 1 : i32} : (!t) -> !any
  %r2 = tosa.reshape %a, %row : (!t, !two) -> !any
  %r3 = tosa.slice %a, %ones, %row : (!t, !two, !two) -> !any
  return %r0, %r1, %r2, %r3 : !any, !any, !any, !any
}

// CHECK-LABEL: @grows
// CHECK-NEXT: tensor<2x2xi32>: 1 1 2 2
// CHECK-NEXT: tensor<3x2xi32>: 9 9 1 9 2 9
// CHECK-NEXT: tensor<2x3xi32>: 1 1 1 2 2 2
func.func @grows() -> (tensor<2x2xi32>, tensor<3x2xi32>, !t) {
  %a = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %nine = arith.constant dense<9> : tensor<1xi32>
  %twice = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !two
  %padding = tosa.const_shape {values = dense<[1, 0, 0, 1]> : tensor<4xindex>}
      : () -> !tosa.shape<4>
  %r0 = tosa.tile %a, %twice : (tensor<2x1xi32>, !two) -> tensor<2x2xi32>
  %r1 = tosa.pad %a, %padding, %nine
      : (tensor<2x1xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<3x2xi32>
  %r2 = tosa.concat %a, %r0 {axis = 1 : i32}
      : (tensor<2x1xi32>, tensor<2x2xi32>) -> !t
  return %r0, %r1, %r2 : tensor<2x2xi32>, tensor<3x2xi32>, !t
}

// CHECK-LABEL: @rows
// CHECK-NEXT: tensor<2x1x2xi32>: 3 4 5 6
// CHECK-NEXT: tensor<2x2x2xi32>: 0 0 3 4 5 6 0 0
func.func @rows() -> (tensor<2x1x2xi32>, tensor<2x2x2xi32>) {
  %a = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]>
      : tensor<2x2x2xi32>
  %zeros = arith.constant dense<0> : tensor<2x2x2xi32>
  %rows = arith.constant dense<[[1], [0]]> : tensor<2x1xi32>
  %r0 = tosa.gather %a, %rows
      : (tensor<2x2x2xi32>, tensor<2x1xi32>) -> tensor<2x1x2xi32>
  %r1 = tosa.scatter %zeros, %rows, %r0
      : (tensor<2x2x2xi32>, tensor<2x1xi32>, tensor<2x1x2xi32>)
      -> tensor<2x2x2xi32>
  return %r0, %r1 : tensor<2x1x2xi32>, tensor<2x2x2xi32>
}
