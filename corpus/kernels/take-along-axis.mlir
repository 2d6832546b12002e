// Each of 32 beams picks 4,096 scores out of a vocabulary of 32,000.

func.func @take_along_axis_f32(%scores: tensor<32x32000xf32>,
    %picks: tensor<32x4096xi32> {misfold.below = 32000}) -> tensor<32x4096xf32> {
  %empty = tensor.empty() : tensor<32x4096xf32>
  %taken = linalg.generic {
      indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%picks : tensor<32x4096xi32>) outs(%empty : tensor<32x4096xf32>) {
  ^bb0(%pick: i32, %out: f32):
    %beam = linalg.index 0 : index
    %column = arith.index_cast %pick : i32 to index
    %x = tensor.extract %scores[%beam, %column] : tensor<32x32000xf32>
    linalg.yield %x : f32
  } -> tensor<32x4096xf32>
  return %taken : tensor<32x4096xf32>
}
