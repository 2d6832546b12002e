// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @row_major
// CHECK-NEXT: i32: 4
func.func @row_major() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.extract %d[%c1, %c0] : tensor<?x?xi32>
  return %r : i32
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: i32: 7
func.func @rank_0() -> i32 {
  %t = arith.constant dense<7> : tensor<i32>
  %r = tensor.extract %t[] : tensor<i32>
  return %r : i32
}

// CHECK-LABEL: @past_the_row: undefined: {{.+}}
func.func @past_the_row() -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.extract %d[%c0, %c3] : tensor<?x?xi32>
  return %r : i32
}

// CHECK-LABEL: @negative: undefined: {{.+}}
func.func @negative() -> i32 {
  %cm1 = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.extract %d[%c1, %cm1] : tensor<?x?xi32>
  return %r : i32
}

// CHECK-LABEL: @poison_index: undefined: {{.+}}
func.func @poison_index() -> i32 {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %p = ub.poison : index
  %r = tensor.extract %d[%c0, %p] : tensor<?x?xi32>
  return %r : i32
}
