// RMS normalization of half floats, computed in f32 over a dynamic width.

func.func @rms_norm(%x: tensor<2x?xf16>) -> tensor<2x?xf16> {
  %c1 = arith.constant 1 : index
  %epsilon = arith.constant 1.0e-6 : f32
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %width = tensor.dim %x, %c1 : tensor<2x?xf16>
  %whole = arith.index_cast %width : index to i64
  %count = arith.uitofp %whole : i64 to f32
  %wide = arith.extf %x : tensor<2x?xf16> to tensor<2x?xf32>
  %room = tensor.empty(%width) : tensor<2x?xf32>
  %squares = linalg.square ins(%wide : tensor<2x?xf32>) outs(%room : tensor<2x?xf32>) -> tensor<2x?xf32>
  %sums = linalg.reduce { arith.addf } ins(%squares : tensor<2x?xf32>) outs(%zeros : tensor<2xf32>) dimensions = [1]
  %empty = tensor.empty(%width) : tensor<2x?xf16>
  %normal = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%wide, %sums : tensor<2x?xf32>, tensor<2xf32>) outs(%empty : tensor<2x?xf16>) {
  ^bb0(%in: f32, %sum: f32, %out: f16):
    %mean = arith.divf %sum, %count : f32
    %safe = arith.addf %mean, %epsilon : f32
    %root = math.sqrt %safe : f32
    %unit = arith.divf %in, %root : f32
    %narrow = arith.truncf %unit : f32 to f16
    linalg.yield %narrow : f16
  } -> tensor<2x?xf16>
  return %normal : tensor<2x?xf16>
}
