// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @strided_copy
// CHECK-NEXT: tensor<4xi32>: 1 8 3 9
// CHECK-NEXT: tensor<4xi32>: 1 2 3 4
func.func @strided_copy() -> (tensor<4xi32>, tensor<4xi32>) {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %s = arith.constant dense<[8, 9]> : tensor<2xi32>
  %r = tensor.insert_slice %s into %t[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @column
// CHECK-NEXT: tensor<2x3xi32>: 1 8 3 4 9 6
func.func @column() -> tensor<2x3xi32> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = arith.constant dense<[8, 9]> : tensor<2xi32>
  %r = tensor.insert_slice %s into %t[0, %c1] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 9
func.func @rank_0() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = arith.constant dense<9> : tensor<i32>
  %r = tensor.insert_slice %s into %t[1, 2] [1, 1] [1, 1] : tensor<i32> into tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<4xi32>: 1 2 3 4
func.func @empty() -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %s = tensor.empty(%c0) : tensor<?xi32>
  %r = tensor.insert_slice %s into %t[1] [%c0] [1] : tensor<?xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @sizes_differ: undefined: {{.+}}
func.func @sizes_differ() -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %s = tensor.empty(%c3) : tensor<?xi32>
  %r = tensor.insert_slice %s into %t[0] [%c2] [1] : tensor<?xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> tensor<?xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %s = arith.constant dense<[8, 9]> : tensor<2xi32>
  %r = tensor.insert_slice %s into %d[3] [2] [1] : tensor<2xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
