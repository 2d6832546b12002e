// A convolution as a matmul, on patches that div and mod pick out of the image.

func.func @im2col(%image: tensor<3x4xf32>, %filters: tensor<2x2x2xf32>) -> tensor<2x2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %room = tensor.empty() : tensor<4x6xf32>
  %patches = linalg.generic {indexing_maps = [affine_map<(k, p) -> (k, p)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%room : tensor<4x6xf32>) {
  ^bb0(%out: f32):
    %k = linalg.index 0 : index
    %p = linalg.index 1 : index
    %pixel:2 = affine.delinearize_index %p into (2, 3) : index, index
    %h = affine.apply affine_map<(row, k) -> (row + k floordiv 2)>(%pixel#0, %k)
    %w = affine.apply affine_map<(column, k) -> (column + k mod 2)>(%pixel#1, %k)
    %x = tensor.extract %image[%h, %w] : tensor<3x4xf32>
    linalg.yield %x : f32
  } -> tensor<4x6xf32>
  %flat = tensor.collapse_shape %filters [[0], [1, 2]] : tensor<2x2x2xf32> into tensor<2x4xf32>
  %empty = tensor.empty() : tensor<2x6xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x6xf32>) -> tensor<2x6xf32>
  %product = linalg.matmul ins(%flat, %patches : tensor<2x4xf32>, tensor<4x6xf32>) outs(%zeros : tensor<2x6xf32>) -> tensor<2x6xf32>
  %maps = tensor.expand_shape %product [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xf32> into tensor<2x2x3xf32>
  return %maps : tensor<2x2x3xf32>
}
