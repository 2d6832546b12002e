// A matmul on padded tiles: pack both sides, mmt4d, and unpack.

func.func @packed(%a: tensor<3x2xf32>, %b: tensor<2x5xf32>) -> tensor<3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %a_room = tensor.empty() : tensor<2x2x2x1xf32>
  %lhs = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 1] into %a_room : tensor<3x2xf32> -> tensor<2x2x2x1xf32>
  %b_room = tensor.empty() : tensor<2x2x3x1xf32>
  %rhs = linalg.pack %b padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 1] into %b_room : tensor<2x5xf32> -> tensor<2x2x3x1xf32>
  %room = tensor.empty() : tensor<2x2x2x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%room : tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32>
  %tiles = linalg.mmt4d ins(%lhs, %rhs : tensor<2x2x2x1xf32>, tensor<2x2x3x1xf32>) outs(%zeros : tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32>
  %empty = tensor.empty() : tensor<3x5xf32>
  %c = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %empty : tensor<2x2x2x3xf32> -> tensor<3x5xf32>
  return %c : tensor<3x5xf32>
}
