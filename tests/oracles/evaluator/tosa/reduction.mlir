// RUN: misfold eval %s | FileCheck %s --match-full-lines

!f = tensor<2x2xf32>
!column = tensor<2x1xf32>

// The error allowed in a sum or a product of infinities is infinite.
// CHECK-LABEL: @reduces
// CHECK-NEXT: tensor<2x1xf32>: [4.9999986, 5.0000014] unknown
// CHECK-NEXT: tensor<2x1xf32>: [5.9999995, 6.0000005] unknown
// CHECK-NEXT: tensor<2x1xf32>: 3 -inf
// CHECK-NEXT: tensor<2x1xf32>: 2 -inf
func.func @reduces() -> (!column, !column, !column, !column) {
  %a = arith.constant dense<[[2.0, 3.0], [0xFF800000, 0xFF800000]]> : !f
  %r0 = tosa.reduce_sum %a {axis = 1 : i32} : (!f) -> !column
  %r1 = tosa.reduce_product %a {axis = 1 : i32} : (!f) -> !column
  %r2 = tosa.reduce_max %a {axis = 1 : i32} : (!f) -> !column
  %r3 = tosa.reduce_min %a {axis = 1 : i32} : (!f) -> !column
  return %r0, %r1, %r2, %r3 : !column, !column, !column, !column
}

// CHECK-LABEL: @any_and_all
// CHECK-NEXT: tensor<1x3xi1>: 0 1 1
// CHECK-NEXT: tensor<1x3xi1>: 0 0 1
func.func @any_and_all() -> (tensor<1x3xi1>, tensor<1x3xi1>) {
  %a = arith.constant dense<[[0, 0, 1], [0, 1, 1]]> : tensor<2x3xi1>
  %r0 = tosa.reduce_any %a {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %r1 = tosa.reduce_all %a {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  return %r0, %r1 : tensor<1x3xi1>, tensor<1x3xi1>
}

!zero = tensor<1xi8>

// (2 - 1) * (4 + 1) + (3 - 1) * (5 + 1)
// CHECK-LABEL: @matmul
// CHECK-NEXT: tensor<1x1x1xi32>: 17
func.func @matmul() -> tensor<1x1x1xi32> {
  %a = arith.constant dense<[[[2, 3]]]> : tensor<1x1x2xi8>
  %b = arith.constant dense<[[[4], [5]]]> : tensor<1x2x1xi8>
  %one = arith.constant dense<1> : !zero
  %minus = arith.constant dense<-1> : !zero
  %r = tosa.matmul %a, %b, %one, %minus
      : (tensor<1x1x2xi8>, tensor<1x2x1xi8>, !zero, !zero) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}

!row = tensor<1x1x3x1xi8>
!taps = tensor<1x1x2x1xi8>

// CHECK-LABEL: @convolutions
// CHECK-NEXT: tensor<1x1x2x1xi32>: 110 132
// CHECK-NEXT: tensor<1x1x1x1xi32>: 131
// CHECK-NEXT: tensor<1x1x5x1xi32>: 110 102 120 103 130
func.func @convolutions()
    -> (tensor<1x1x2x1xi32>, tensor<1x1x1x1xi32>, tensor<1x1x5x1xi32>) {
  %a = arith.constant dense<[[[[1], [2], [3]]]]> : !row
  %w = arith.constant dense<[[[[1], [10]]]]> : !taps
  %d = arith.constant dense<[[[[1]], [[10]]]]> : tensor<1x2x1x1xi8>
  %bias = arith.constant dense<100> : tensor<1xi32>
  %z = arith.constant dense<0> : !zero
  %r0 = tosa.conv2d %a, %w, %bias, %z, %z {acc_type = i32,
      pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>,
      dilation = array<i64: 1, 1>}
      : (!row, !taps, tensor<1xi32>, !zero, !zero) -> tensor<1x1x2x1xi32>
  %r1 = tosa.depthwise_conv2d %a, %d, %bias, %z, %z {acc_type = i32,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 2>}
      : (!row, tensor<1x2x1x1xi8>, tensor<1xi32>, !zero, !zero)
      -> tensor<1x1x1x1xi32>
  %r2 = tosa.transpose_conv2d %a, %w, %bias, %z, %z {acc_type = i32,
      out_pad = array<i64: 0, 0, -1, 0>, stride = array<i64: 1, 2>}
      : (!row, !taps, tensor<1xi32>, !zero, !zero) -> tensor<1x1x5x1xi32>
  return %r0, %r1, %r2
      : tensor<1x1x2x1xi32>, tensor<1x1x1x1xi32>, tensor<1x1x5x1xi32>
}

// The padding is no part of a window.
// CHECK-LABEL: @pools
// CHECK-NEXT: tensor<1x1x3x1xi8>: -4 -2 -2
// CHECK-NEXT: tensor<1x1x3x1xi8>: -4 -3 -5
func.func @pools() -> (!row, !row) {
  %a = arith.constant dense<[[[[-4], [-2], [-8]]]]> : !row
  %z = arith.constant dense<0> : !zero
  %r0 = tosa.max_pool2d %a {kernel = array<i64: 1, 2>,
      pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (!row) -> !row
  %r1 = tosa.avg_pool2d %a, %z, %z {acc_type = i32, kernel = array<i64: 1, 2>,
      pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>}
      : (!row, !zero, !zero) -> !row
  return %r0, %r1 : !row, !row
}
