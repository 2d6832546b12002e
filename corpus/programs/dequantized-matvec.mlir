// Weights of four bits, two to a byte, with a scale for each group.

func.func @dequantized(%packed: tensor<3x2x1xi8>, %scales: tensor<3x2xf32>, %x: tensor<4xf32>) -> tensor<3xf32> {
  %shifts = arith.constant dense<[0, 4]> : tensor<2xi8>
  %nibble = arith.constant 15 : i8
  %middle = arith.constant 8.0 : f32
  %zero = arith.constant 0.0 : f32
  %room = tensor.empty() : tensor<3x2x2xf32>
  %groups = linalg.generic {indexing_maps = [affine_map<(n, g, k) -> (n, g, 0)>, affine_map<(n, g, k) -> (k)>, affine_map<(n, g, k) -> (n, g)>, affine_map<(n, g, k) -> (n, g, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%packed, %shifts, %scales : tensor<3x2x1xi8>, tensor<2xi8>, tensor<3x2xf32>) outs(%room : tensor<3x2x2xf32>) {
  ^bb0(%byte: i8, %shift: i8, %scale: f32, %out: f32):
    %moved = arith.shrui %byte, %shift : i8
    %bits = arith.andi %moved, %nibble : i8
    %wide = arith.extui %bits : i8 to i32
    %level = arith.uitofp %wide : i32 to f32
    %centred = arith.subf %level, %middle : f32
    %weight = arith.mulf %centred, %scale : f32
    linalg.yield %weight : f32
  } -> tensor<3x2x2xf32>
  %weights = tensor.collapse_shape %groups [[0], [1, 2]] : tensor<3x2x2xf32> into tensor<3x4xf32>
  %empty = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %y = linalg.matvec ins(%weights, %x : tensor<3x4xf32>, tensor<4xf32>) outs(%zeros : tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
