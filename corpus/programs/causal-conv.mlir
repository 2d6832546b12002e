// A depthwise convolution over a sequence, padded so that it sees only the past.

func.func @causal(%x: tensor<1x?x2xf32>, %taps: tensor<3x2xf32>) -> tensor<1x?x2xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 2, 0] high[0, 0, 0] {
  ^bb0(%n: index, %t: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x?x2xf32> to tensor<1x?x2xf32>
  %y = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%padded, %taps : tensor<1x?x2xf32>, tensor<3x2xf32>) outs(%x : tensor<1x?x2xf32>) -> tensor<1x?x2xf32>
  return %y : tensor<1x?x2xf32>
}
