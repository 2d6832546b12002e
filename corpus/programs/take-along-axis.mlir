// Takes along the middle axis, where a negative index counts from the end.

func.func @take_along_axis(%source: tensor<2x?x3xf32>, %indices: tensor<2x4x3xi64>) -> tensor<2x4x3xf32> {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %size = tensor.dim %source, %c1 : tensor<2x?x3xf32>
  %extent = arith.index_cast %size : index to i64
  %empty = tensor.empty() : tensor<2x4x3xf32>
  %taken = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%indices : tensor<2x4x3xi64>) outs(%empty : tensor<2x4x3xf32>) {
  ^bb0(%given: i64, %out: f32):
    %near = arith.remsi %given, %extent : i64
    %negative = arith.cmpi slt, %near, %zero : i64
    %wrapped = arith.addi %near, %extent : i64
    %chosen = arith.select %negative, %wrapped, %near : i64
    %i = linalg.index 0 : index
    %j = arith.index_cast %chosen : i64 to index
    %k = linalg.index 2 : index
    %x = tensor.extract %source[%i, %j, %k] : tensor<2x?x3xf32>
    linalg.yield %x : f32
  } -> tensor<2x4x3xf32>
  return %taken : tensor<2x4x3xf32>
}
