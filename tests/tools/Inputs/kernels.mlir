func.func @kernels_difference(%a: tensor<?x64xi32> {misfold.sizes = array<i64: 8, 64>},
    %b: tensor<?x64xi32> {misfold.sizes = array<i64: 8, 64>, misfold.below = 100}) -> tensor<?x64xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%b : tensor<?x64xi32>) outs(%a : tensor<?x64xi32>) {
  ^bb0(%y: i32, %x: i32):
    %d = arith.subi %x, %y : i32
    linalg.yield %d : i32
  } -> tensor<?x64xi32>
  return %r : tensor<?x64xi32>
}

func.func @product(%a: tensor<8x16xf32>, %b: tensor<16x4xf32>, %c: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x4xf32>) outs(%c : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}
