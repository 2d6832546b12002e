// Token embeddings, scaled and added to those of their positions.

func.func @embed(%table: tensor<7x4xf32>, %tokens: tensor<?xi32>, %positions: tensor<8x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %scale = arith.constant 2.0 : f32
  %length = tensor.dim %tokens, %c0 : tensor<?xi32>
  %empty = tensor.empty(%length) : tensor<?x4xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(t, f) -> (t)>, affine_map<(t, f) -> (t, f)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%tokens : tensor<?xi32>) outs(%empty : tensor<?x4xf32>) {
  ^bb0(%token: i32, %out: f32):
    %row = arith.index_cast %token : i32 to index
    %f = linalg.index 1 : index
    %x = tensor.extract %table[%row, %f] : tensor<7x4xf32>
    %scaled = arith.mulf %x, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<?x4xf32>
  %used = tensor.extract_slice %positions[0, 0] [%length, 4] [1, 1] : tensor<8x4xf32> to tensor<?x4xf32>
  %sum = linalg.add ins(%rows, %used : tensor<?x4xf32>, tensor<?x4xf32>) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %sum : tensor<?x4xf32>
}
