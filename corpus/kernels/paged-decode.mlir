// One step of decoding for 4 sequences of 512 tokens, with 8 heads. Their keys and
// values lie in a pool, in pages of 16 tokens. Sums are in f32.

#page = affine_map<(b, h, p, s, d) -> (b, p)>
#whole = affine_map<(b, h, p, s, d) -> (b, h, p, s, d)>
#parallel = ["parallel", "parallel", "parallel", "parallel", "parallel"]

func.func @paged_decode_f16(%q: tensor<4x8x64xf16>, %key_pool: tensor<256x8x16x64xf16>,
    %value_pool: tensor<256x8x16x64xf16>, %pages: tensor<4x32xi32> {misfold.below = 256})
    -> tensor<4x8x64xf32> {
  %zero = arith.constant 0.0 : f32
  %keys_empty = tensor.empty() : tensor<4x8x32x16x64xf16>
  %keys = linalg.generic {indexing_maps = [#page, #whole], iterator_types = #parallel}
      ins(%pages : tensor<4x32xi32>) outs(%keys_empty : tensor<4x8x32x16x64xf16>) {
  ^bb0(%id: i32, %unused: f16):
    %page = arith.index_cast %id : i32 to index
    %h = linalg.index 1 : index
    %slot = linalg.index 3 : index
    %d = linalg.index 4 : index
    %x = tensor.extract %key_pool[%page, %h, %slot, %d] : tensor<256x8x16x64xf16>
    linalg.yield %x : f16
  } -> tensor<4x8x32x16x64xf16>
  %values_empty = tensor.empty() : tensor<4x8x32x16x64xf16>
  %values = linalg.generic {indexing_maps = [#page, #whole], iterator_types = #parallel}
      ins(%pages : tensor<4x32xi32>) outs(%values_empty : tensor<4x8x32x16x64xf16>) {
  ^bb0(%id: i32, %unused: f16):
    %page = arith.index_cast %id : i32 to index
    %h = linalg.index 1 : index
    %slot = linalg.index 3 : index
    %d = linalg.index 4 : index
    %x = tensor.extract %value_pool[%page, %h, %slot, %d] : tensor<256x8x16x64xf16>
    linalg.yield %x : f16
  } -> tensor<4x8x32x16x64xf16>
  %paged = tensor.empty() : tensor<4x8x32x16xf32>
  %scores_zeros = linalg.fill ins(%zero : f32) outs(%paged : tensor<4x8x32x16xf32>) -> tensor<4x8x32x16xf32>
  %scores = linalg.contract indexing_maps = [
        affine_map<(b, h, p, s, d) -> (b, h, d)>,
        affine_map<(b, h, p, s, d) -> (b, h, p, s, d)>,
        affine_map<(b, h, p, s, d) -> (b, h, p, s)>]
      ins(%q, %keys : tensor<4x8x64xf16>, tensor<4x8x32x16x64xf16>)
      outs(%scores_zeros : tensor<4x8x32x16xf32>) -> tensor<4x8x32x16xf32>
  %flat = tensor.collapse_shape %scores [[0], [1], [2, 3]] : tensor<4x8x32x16xf32> into tensor<4x8x512xf32>
  %room = tensor.empty() : tensor<4x8x512xf32>
  %shares = linalg.softmax dimension(2) ins(%flat : tensor<4x8x512xf32>)
      outs(%room : tensor<4x8x512xf32>) -> tensor<4x8x512xf32>
  %weights = tensor.expand_shape %shares [[0], [1], [2, 3]] output_shape [4, 8, 32, 16]
      : tensor<4x8x512xf32> into tensor<4x8x32x16xf32>
  %empty = tensor.empty() : tensor<4x8x64xf32>
  %out_zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x8x64xf32>) -> tensor<4x8x64xf32>
  %out = linalg.contract indexing_maps = [
        affine_map<(b, h, d, p, s) -> (b, h, p, s)>,
        affine_map<(b, h, d, p, s) -> (b, h, p, s, d)>,
        affine_map<(b, h, d, p, s) -> (b, h, d)>]
      ins(%weights, %values : tensor<4x8x32x16xf32>, tensor<4x8x32x16x64xf16>)
      outs(%out_zeros : tensor<4x8x64xf32>) -> tensor<4x8x64xf32>
  return %out : tensor<4x8x64xf32>
}
