// An i8 matmul with zero points, scaled back to i8 with rounding and a clamp.

func.func @quantized(%a: tensor<2x4xi8>, %b: tensor<4x3xi8>, %bias: tensor<3xi32>) -> tensor<2x3xi8> {
  %a_zero = arith.constant -3 : i32
  %b_zero = arith.constant 2 : i32
  %multiplier = arith.constant 77 : i64
  %half = arith.constant 512 : i64
  %shift = arith.constant 10 : i64
  %least = arith.constant -128 : i64
  %most = arith.constant 127 : i64
  %room = tensor.empty() : tensor<2x3xi32>
  %biases = linalg.broadcast ins(%bias : tensor<3xi32>) outs(%room : tensor<2x3xi32>) dimensions = [0]
  %sums = linalg.quantized_matmul ins(%a, %b, %a_zero, %b_zero : tensor<2x4xi8>, tensor<4x3xi8>, i32, i32) outs(%biases : tensor<2x3xi32>) -> tensor<2x3xi32>
  %empty = tensor.empty() : tensor<2x3xi8>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<2x3xi32>) outs(%empty : tensor<2x3xi8>) {
  ^bb0(%sum: i32, %out: i8):
    %wide = arith.extsi %sum : i32 to i64
    %product = arith.muli %wide, %multiplier : i64
    %rounded = arith.addi %product, %half : i64
    %shifted = arith.shrsi %rounded, %shift : i64
    %above = arith.maxsi %shifted, %least : i64
    %within = arith.minsi %above, %most : i64
    %narrow = arith.trunci %within : i64 to i8
    linalg.yield %narrow : i8
  } -> tensor<2x3xi8>
  return %scaled : tensor<2x3xi8>
}
