// The keys of 512 tokens are split into BERT-base's heads, and then transposed.

func.func @transposes_f16(%x: tensor<512x768xf16>) -> tensor<12x64x512xf16> {
  %heads = tensor.expand_shape %x [[0], [1, 2]] output_shape [512, 12, 64]
      : tensor<512x768xf16> into tensor<512x12x64xf16>
  %first = tensor.empty() : tensor<12x512x64xf16>
  %by_head = linalg.transpose ins(%heads : tensor<512x12x64xf16>)
      outs(%first : tensor<12x512x64xf16>) permutation = [1, 0, 2]
  %second = tensor.empty() : tensor<12x64x512xf16>
  %keys = linalg.transpose ins(%by_head : tensor<12x512x64xf16>)
      outs(%second : tensor<12x64x512xf16>) permutation = [0, 2, 1]
  return %keys : tensor<12x64x512xf16>
}
