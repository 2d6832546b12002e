// A strided convolution with "same" padding, a bias and a ReLU.

func.func @conv(%image: tensor<1x3x4x1xf32>, %filter: tensor<3x2x1x2xf32>, %bias: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 1, 0, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x3x4x1xf32> to tensor<1x5x5x1xf32>
  %empty = tensor.empty() : tensor<1x2x2x2xf32>
  %biases = linalg.broadcast ins(%bias : tensor<2xf32>) outs(%empty : tensor<1x2x2x2xf32>) dimensions = [0, 1, 2]
  %sums = linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
      ins(%padded, %filter : tensor<1x5x5x1xf32>, tensor<3x2x1x2xf32>) outs(%biases : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %active = linalg.max ins(%sums, %zeros : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) outs(%empty : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %active : tensor<1x2x2x2xf32>
}
