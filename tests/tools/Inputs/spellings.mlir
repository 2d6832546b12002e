func.func @pack(%a: tensor<2x4xi8>, %b: tensor<2x2x2xi8>) -> tensor<2x2x2xi8> {
  %0 = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %b
      : tensor<2x4xi8> -> tensor<2x2x2xi8>
  return %0 : tensor<2x2x2xi8>
}

func.func @map(%a: tensor<3xi8>) -> tensor<3xi8> {
  %0 = linalg.map ins(%a : tensor<3xi8>) outs(%a : tensor<3xi8>)
    (%in: i8, %init: i8) {
      %1 = arith.muli %in, %in : i8
      %2 = arith.addi %1, %in : i8
      linalg.yield %2 : i8
    }
  return %0 : tensor<3xi8>
}

// Until 21, this becomes a linalg.matmul_transpose_a.
func.func @matmul(%a: tensor<3x2xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>,
                       affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x2xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %1 = arith.mulf %x, %y : f32
    %2 = arith.addf %sum, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
