// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @static
// CHECK-NEXT: tensor<2x1x3xi32>: 1 2 3 4 5 6
func.func @static() -> tensor<2x1x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 1, 3] : tensor<2x3xi32> into tensor<2x1x3xi32>
  return %r : tensor<2x1x3xi32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: tensor<?x?xi32> of sizes [1, 4]: 1 2 3 4
func.func @dynamic() -> tensor<?x?xi32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.expand_shape %d [[0, 1]] output_shape [%c1, %c4] : tensor<?xi32> into tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<1x1xi32>: 7
func.func @rank_0() -> tensor<1x1xi32> {
  %t = arith.constant dense<7> : tensor<i32>
  %r = tensor.expand_shape %t [] output_shape [1, 1] : tensor<i32> into tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// CHECK-LABEL: @wrong_product: undefined: {{.+}}
func.func @wrong_product() -> tensor<?x3xi32> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.expand_shape %d [[0, 1]] output_shape [%c1, 3] : tensor<?xi32> into tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

// CHECK-LABEL: @negative_sizes: undefined: {{.+}}
func.func @negative_sizes() -> tensor<?x?xi32> {
  %cm2 = arith.constant -2 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.expand_shape %d [[0, 1]] output_shape [%cm2, %cm2] : tensor<?xi32> into tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// The total is right, but each group must match its own dimension.
// CHECK-LABEL: @wrong_groups: undefined: {{.+}}
func.func @wrong_groups() -> tensor<?x1x?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.expand_shape %d [[0, 1], [2]] output_shape [%c3, 1, %c2] : tensor<?x?xi32> into tensor<?x1x?xi32>
  return %r : tensor<?x1x?xi32>
}
