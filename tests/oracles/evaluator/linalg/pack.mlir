// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @tiles
// CHECK-NEXT: tensor<1x2x2x2xi32>: 1 2 5 6 3 4 7 8
func.func @tiles() -> tensor<1x2x2x2xi32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>
  %init = tensor.empty() : tensor<1x2x2x2xi32>
  %r = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [2, 2]
      into %init : tensor<2x4xi32> -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// CHECK-LABEL: @transposed_tiles
// CHECK-NEXT: tensor<1x2x2x2xi32>: 1 5 2 6 3 7 4 8
func.func @transposed_tiles() -> tensor<1x2x2x2xi32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>
  %init = tensor.empty() : tensor<1x2x2x2xi32>
  %r = linalg.pack %t inner_dims_pos = [1, 0] inner_tiles = [2, 2]
      into %init : tensor<2x4xi32> -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// CHECK-LABEL: @outer_permutation
// CHECK-NEXT: tensor<2x2x2xi32>: 1 2 5 6 3 4 7 8
func.func @outer_permutation() -> tensor<2x2x2xi32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>
  %init = tensor.empty() : tensor<2x2x2xi32>
  %r = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %init : tensor<2x4xi32> -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// CHECK-LABEL: @outer_cycle
// CHECK-NEXT: tensor<2x2x2x1xi32>: 1 5 2 6 3 7 4 8
func.func @outer_cycle() -> tensor<2x2x2x1xi32> {
  %t = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %init = tensor.empty() : tensor<2x2x2x1xi32>
  %r = linalg.pack %t outer_dims_perm = [1, 2, 0] inner_dims_pos = [0] inner_tiles = [1]
      into %init : tensor<2x2x2xi32> -> tensor<2x2x2x1xi32>
  return %r : tensor<2x2x2x1xi32>
}

// CHECK-LABEL: @pads_high
// CHECK-NEXT: tensor<2x2x2xi32>: 1 2 3 9 4 5 6 9
func.func @pads_high() -> tensor<2x2x2xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %v = arith.constant 9 : i32
  %init = tensor.empty() : tensor<2x2x2xi32>
  %r = linalg.pack %t padding_value(%v : i32) inner_dims_pos = [1] inner_tiles = [2]
      into %init : tensor<2x3xi32> -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// CHECK-LABEL: @dynamic_tile
// CHECK-NEXT: tensor<?x?xi32> of sizes [2, 3]: 1 2 3 4 9 9
func.func @dynamic_tile() -> tensor<?x?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %v = arith.constant 9 : i32
  %init = tensor.empty(%c2, %c3) : tensor<?x?xi32>
  %r = linalg.pack %d padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [%c3]
      into %init : tensor<?xi32> -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @partial_tile_without_padding: undefined: {{.+}}
func.func @partial_tile_without_padding() -> tensor<?x?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %init = tensor.empty(%c2, %c3) : tensor<?x?xi32>
  %r = linalg.pack %d inner_dims_pos = [0] inner_tiles = [%c3]
      into %init : tensor<?xi32> -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @artificial_padding: undefined: {{.+}}
func.func @artificial_padding() -> tensor<?x?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %v = arith.constant 9 : i32
  %init = tensor.empty(%c3, %c2) : tensor<?x?xi32>
  %r = linalg.pack %d padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [%c2]
      into %init : tensor<?xi32> -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @zero_tile: undefined: {{.+}}
func.func @zero_tile() -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %v = arith.constant 9 : i32
  %init = tensor.empty(%c2, %c0) : tensor<?x?xi32>
  %zero = arith.subi %c2, %c2 : index
  %r = linalg.pack %d padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [%zero]
      into %init : tensor<?xi32> -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
