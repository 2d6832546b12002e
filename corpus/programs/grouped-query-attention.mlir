// Four query heads share two heads of keys and values.

func.func @grouped_query(%q: tensor<4x1x2xf32>, %k: tensor<2x3x2xf32>, %v: tensor<2x3x2xf32>) -> tensor<4x1x2xf32> {
  %zero = arith.constant 0.0 : f32
  %groups = tensor.expand_shape %q [[0, 1], [2], [3]] output_shape [2, 2, 1, 2] : tensor<4x1x2xf32> into tensor<2x2x1x2xf32>
  %room = tensor.empty() : tensor<2x2x1x3xf32>
  %blank = linalg.fill ins(%zero : f32) outs(%room : tensor<2x2x1x3xf32>) -> tensor<2x2x1x3xf32>
  %scores = linalg.contract indexing_maps = [affine_map<(h, g, m, n, f) -> (h, g, m, f)>, affine_map<(h, g, m, n, f) -> (h, n, f)>, affine_map<(h, g, m, n, f) -> (h, g, m, n)>]
      ins(%groups, %k : tensor<2x2x1x2xf32>, tensor<2x3x2xf32>) outs(%blank : tensor<2x2x1x3xf32>) -> tensor<2x2x1x3xf32>
  %weights = linalg.softmax dimension(3) ins(%scores : tensor<2x2x1x3xf32>) outs(%room : tensor<2x2x1x3xf32>) -> tensor<2x2x1x3xf32>
  %wide = tensor.empty() : tensor<2x2x3x2xf32>
  %repeated = linalg.broadcast ins(%v : tensor<2x3x2xf32>) outs(%wide : tensor<2x2x3x2xf32>) dimensions = [1]
  %w = tensor.collapse_shape %weights [[0, 1], [2], [3]] : tensor<2x2x1x3xf32> into tensor<4x1x3xf32>
  %heads = tensor.collapse_shape %repeated [[0, 1], [2], [3]] : tensor<2x2x3x2xf32> into tensor<4x3x2xf32>
  %empty = tensor.empty() : tensor<4x1x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x1x2xf32>) -> tensor<4x1x2xf32>
  %mixed = linalg.batch_matmul ins(%w, %heads : tensor<4x1x3xf32>, tensor<4x3x2xf32>) outs(%zeros : tensor<4x1x2xf32>) -> tensor<4x1x2xf32>
  return %mixed : tensor<4x1x2xf32>
}
