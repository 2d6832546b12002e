// Layer normalization, whose statistics keep their reduced dimension.

func.func @layer_norm(%x: tensor<3x4xf32>, %gain: tensor<4xf32>, %bias: tensor<4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %count = arith.constant 4.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %column = tensor.empty() : tensor<3x1xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%column : tensor<3x1xf32>) -> tensor<3x1xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x4xf32>) outs(%zeros : tensor<3x1xf32>) {
  ^bb0(%in: f32, %acc: f32):
    %next = arith.addf %in, %acc : f32
    linalg.yield %next : f32
  } -> tensor<3x1xf32>
  %empty = tensor.empty() : tensor<3x4xf32>
  %centred = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum : tensor<3x4xf32>, tensor<3x1xf32>) outs(%empty : tensor<3x4xf32>) {
  ^bb0(%in: f32, %total: f32, %out: f32):
    %mean = arith.divf %total, %count : f32
    %difference = arith.subf %in, %mean : f32
    linalg.yield %difference : f32
  } -> tensor<3x4xf32>
  %squares = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%centred : tensor<3x4xf32>) outs(%zeros : tensor<3x1xf32>) {
  ^bb0(%in: f32, %acc: f32):
    %square = arith.mulf %in, %in : f32
    %next = arith.addf %square, %acc : f32
    linalg.yield %next : f32
  } -> tensor<3x1xf32>
  %normal = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%centred, %squares, %gain, %bias : tensor<3x4xf32>, tensor<3x1xf32>, tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<3x4xf32>) {
  ^bb0(%in: f32, %total: f32, %g: f32, %b: f32, %out: f32):
    %variance = arith.divf %total, %count : f32
    %safe = arith.addf %variance, %epsilon : f32
    %scale = math.rsqrt %safe : f32
    %unit = arith.mulf %in, %scale : f32
    %scaled = arith.mulf %unit, %g : f32
    %shifted = arith.addf %scaled, %b : f32
    linalg.yield %shifted : f32
  } -> tensor<3x4xf32>
  return %normal : tensor<3x4xf32>
}
