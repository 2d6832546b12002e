// An embedding lookup: 8 sequences of 512 tokens, in ALBERT's table.

func.func @embedding_f32(%table: tensor<30000x128xf32>,
    %ids: tensor<4096xi32> {misfold.below = 30000}) -> tensor<4096x128xf32> {
  %empty = tensor.empty() : tensor<4096x128xf32>
  %rows = linalg.generic {
      indexing_maps = [affine_map<(t, d) -> (t)>, affine_map<(t, d) -> (t, d)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%ids : tensor<4096xi32>) outs(%empty : tensor<4096x128xf32>) {
  ^bb0(%id: i32, %out: f32):
    %row = arith.index_cast %id : i32 to index
    %d = linalg.index 1 : index
    %x = tensor.extract %table[%row, %d] : tensor<30000x128xf32>
    linalg.yield %x : f32
  } -> tensor<4096x128xf32>
  return %rows : tensor<4096x128xf32>
}

func.func @embedding_f16_dynamic(%table: tensor<30000x128xf16>,
    %ids: tensor<?xi32> {misfold.below = 30000, misfold.sizes = array<i64: 4096>}) -> tensor<?x128xf16> {
  %c0 = arith.constant 0 : index
  %tokens = tensor.dim %ids, %c0 : tensor<?xi32>
  %empty = tensor.empty(%tokens) : tensor<?x128xf16>
  %rows = linalg.generic {
      indexing_maps = [affine_map<(t, d) -> (t)>, affine_map<(t, d) -> (t, d)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%ids : tensor<?xi32>) outs(%empty : tensor<?x128xf16>) {
  ^bb0(%id: i32, %out: f16):
    %row = arith.index_cast %id : i32 to index
    %d = linalg.index 1 : index
    %x = tensor.extract %table[%row, %d] : tensor<30000x128xf16>
    linalg.yield %x : f16
  } -> tensor<?x128xf16>
  return %rows : tensor<?x128xf16>
}
