// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @tiles
// CHECK-NEXT: tensor<2x4xi32>: 1 2 5 6 3 4 7 8
func.func @tiles() -> tensor<2x4xi32> {
  %t = arith.constant dense<[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]> : tensor<1x2x2x2xi32>
  %init = tensor.empty() : tensor<2x4xi32>
  %r = linalg.unpack %t inner_dims_pos = [0, 1] inner_tiles = [2, 2]
      into %init : tensor<1x2x2x2xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @transposed_tiles
// CHECK-NEXT: tensor<2x4xi32>: 1 3 5 7 2 4 6 8
func.func @transposed_tiles() -> tensor<2x4xi32> {
  %t = arith.constant dense<[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]> : tensor<1x2x2x2xi32>
  %init = tensor.empty() : tensor<2x4xi32>
  %r = linalg.unpack %t inner_dims_pos = [1, 0] inner_tiles = [2, 2]
      into %init : tensor<1x2x2x2xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @outer_cycle
// CHECK-NEXT: tensor<2x2x2xi32>: 1 3 5 7 2 4 6 8
func.func @outer_cycle() -> tensor<2x2x2xi32> {
  %t = arith.constant dense<[[[[1], [2]], [[3], [4]]], [[[5], [6]], [[7], [8]]]]> : tensor<2x2x2x1xi32>
  %init = tensor.empty() : tensor<2x2x2xi32>
  %r = linalg.unpack %t outer_dims_perm = [1, 2, 0] inner_dims_pos = [0] inner_tiles = [1]
      into %init : tensor<2x2x2x1xi32> -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// CHECK-LABEL: @drops_padding
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 5 6 7
func.func @drops_padding() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %init = tensor.empty() : tensor<2x3xi32>
  %r = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [2]
      into %init : tensor<2x2x2xi32> -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @dynamic_tile
// CHECK-NEXT: tensor<?xi32> of sizes [5]: 1 2 3 4 5
func.func @dynamic_tile() -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %init = tensor.empty(%c5) : tensor<?xi32>
  %r = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [%c3]
      into %init : tensor<?x?xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @tile_differs: undefined: {{.+}}
func.func @tile_differs() -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %init = tensor.empty(%c4) : tensor<?xi32>
  %r = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [%c2]
      into %init : tensor<?x?xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @result_too_large: undefined: {{.+}}
func.func @result_too_large() -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %init = tensor.empty(%c7) : tensor<?xi32>
  %r = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [%c3]
      into %init : tensor<?x?xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
