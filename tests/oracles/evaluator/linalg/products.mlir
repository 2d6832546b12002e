// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @dot
// CHECK-NEXT: tensor<i32>: 326
func.func @dot() -> tensor<i32> {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %b = arith.constant dense<[1, 10, 100]> : tensor<3xi32>
  %init = arith.constant dense<5> : tensor<i32>
  %r = linalg.dot
      ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @matvec
// CHECK-NEXT: tensor<2xi32>: 321 654
func.func @matvec() -> tensor<2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = arith.constant dense<[1, 10, 100]> : tensor<3xi32>
  %init = arith.constant dense<0> : tensor<2xi32>
  %r = linalg.matvec
      ins(%a, %b : tensor<2x3xi32>, tensor<3xi32>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @vecmat
// CHECK-NEXT: tensor<2xi32>: 531 642
func.func @vecmat() -> tensor<2xi32> {
  %a = arith.constant dense<[1, 10, 100]> : tensor<3xi32>
  %b = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %init = arith.constant dense<0> : tensor<2xi32>
  %r = linalg.vecmat
      ins(%a, %b : tensor<3xi32>, tensor<3x2xi32>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @batch_matvec
// CHECK-NEXT: tensor<2x2xi32>: 21 43 6500 8700
func.func @batch_matvec() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %b = arith.constant dense<[[1, 10], [100, 1000]]> : tensor<2x2xi32>
  %init = arith.constant dense<0> : tensor<2x2xi32>
  %r = linalg.batch_matvec
      ins(%a, %b : tensor<2x2x2xi32>, tensor<2x2xi32>)
      outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @batch_vecmat
// CHECK-NEXT: tensor<2x2xi32>: 31 42 7500 8600
func.func @batch_vecmat() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[1, 10], [100, 1000]]> : tensor<2x2xi32>
  %b = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %init = arith.constant dense<0> : tensor<2x2xi32>
  %r = linalg.batch_vecmat
      ins(%a, %b : tensor<2x2xi32>, tensor<2x2x2xi32>)
      outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @batch_matmul
// CHECK-NEXT: tensor<2x2x2xi32>: 7 10 15 22 67 78 91 106
func.func @batch_matmul() -> tensor<2x2x2xi32> {
  %a = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %b = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %init = arith.constant dense<0> : tensor<2x2x2xi32>
  %r = linalg.batch_matmul
      ins(%a, %b : tensor<2x2x2xi32>, tensor<2x2x2xi32>)
      outs(%init : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
