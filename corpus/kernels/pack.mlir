// 500 tokens of BERT-base, padded and packed into tiles of 16 by 16.

func.func @pack_f32(%x: tensor<500x768xf32>) -> tensor<32x48x16x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<32x48x16x16xf32>
  %packed = linalg.pack %x padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [16, 16]
      into %empty : tensor<500x768xf32> -> tensor<32x48x16x16xf32>
  return %packed : tensor<32x48x16x16xf32>
}
