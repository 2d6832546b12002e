// Max pooling over a padded image, and then the sum of each channel.

func.func @pool(%image: tensor<1x3x4x2xi32>) -> (tensor<1x2x2x2xi32>, tensor<1x2xi32>) {
  %lowest = arith.constant -2147483648 : i32
  %zeros = arith.constant dense<0> : tensor<1x2xi32>
  %padded = tensor.pad %image low[0, 0, 1, 0] high[0, 1, 0, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %lowest : i32
  } : tensor<1x3x4x2xi32> to tensor<1x4x5x2xi32>
  %window = tensor.empty() : tensor<2x3xi32>
  %empty = tensor.empty() : tensor<1x2x2x2xi32>
  %floor = linalg.fill ins(%lowest : i32) outs(%empty : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  %peaks = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
      ins(%padded, %window : tensor<1x4x5x2xi32>, tensor<2x3xi32>) outs(%floor : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  %sums = linalg.reduce { arith.addi } ins(%peaks : tensor<1x2x2x2xi32>) outs(%zeros : tensor<1x2xi32>) dimensions = [1, 2]
  return %peaks, %sums : tensor<1x2x2x2xi32>, tensor<1x2xi32>
}
