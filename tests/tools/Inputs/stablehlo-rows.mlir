func.func @rows(%table: tensor<5x3xi32>, %ids: tensor<4xi32>) -> tensor<4x3xi32> {
  %0 = "stablehlo.gather"(%table, %ids) <{slice_sizes = array<i64: 1, 3>,
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<5x3xi32>, tensor<4xi32>) -> tensor<4x3xi32>
  %1 = stablehlo.reverse %0, dims = [1] : tensor<4x3xi32>
  return %1 : tensor<4x3xi32>
}
