// An activation of ResNet-50 gets a border for a convolution, and its channels go last.

func.func @pad_transpose_f32(%x: tensor<2x64x56x56xf32>) -> tensor<2x58x58x64xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<2x64x56x56xf32> to tensor<2x64x58x58xf32>
  %empty = tensor.empty() : tensor<2x58x58x64xf32>
  %last = linalg.transpose ins(%padded : tensor<2x64x58x58xf32>)
      outs(%empty : tensor<2x58x58x64xf32>) permutation = [0, 2, 3, 1]
  return %last : tensor<2x58x58x64xf32>
}
