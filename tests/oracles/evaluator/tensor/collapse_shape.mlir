// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @dynamic
// CHECK-NEXT: tensor<?xi32> of sizes [6]: 1 2 3 4 5 6
func.func @dynamic() -> tensor<?xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.collapse_shape %d [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @groups
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 6
func.func @groups() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[[1, 2, 3]], [[4, 5, 6]]]> : tensor<2x1x3xi32>
  %r = tensor.collapse_shape %t [[0], [1, 2]] : tensor<2x1x3xi32> into tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<i32>: 7
func.func @rank_0() -> tensor<i32> {
  %t = arith.constant dense<7> : tensor<1x1xi32>
  %r = tensor.collapse_shape %t [] : tensor<1x1xi32> into tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<?x3xi32> of sizes [0, 3]:
func.func @empty() -> tensor<?x3xi32> {
  %c0 = arith.constant 0 : index
  %t = tensor.empty(%c0) : tensor<2x?x3xi32>
  %r = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x?x3xi32> into tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
