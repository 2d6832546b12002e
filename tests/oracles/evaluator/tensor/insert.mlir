// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @copies
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 9 5 6
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 6
func.func @copies() -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %v = arith.constant 9 : i32
  %r = tensor.insert %v into %t[%c1, %c0] : tensor<2x3xi32>
  return %r, %t : tensor<2x3xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<i32>: 9
func.func @rank_0() -> tensor<i32> {
  %v = arith.constant 9 : i32
  %t = tensor.empty() : tensor<i32>
  %r = tensor.insert %v into %t[] : tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @into_empty
// CHECK-NEXT: tensor<2xi32>: uninitialised 9
func.func @into_empty() -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %v = arith.constant 9 : i32
  %t = tensor.empty() : tensor<2xi32>
  %r = tensor.insert %v into %t[%c1] : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> tensor<?xi32> {
  %c4 = arith.constant 4 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %v = arith.constant 9 : i32
  %r = tensor.insert %v into %d[%c4] : tensor<?xi32>
  return %r : tensor<?xi32>
}
