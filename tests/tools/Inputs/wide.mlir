func.func @high_half(%x: tensor<4xi32>) -> tensor<4xi32> {
  %bits = arith.constant dense<16> : tensor<4xi64>
  %wide = arith.extui %x : tensor<4xi32> to tensor<4xi64>
  %square = arith.muli %wide, %wide : tensor<4xi64>
  %high = arith.shrui %square, %bits : tensor<4xi64>
  %narrow = arith.trunci %high : tensor<4xi64> to tensor<4xi32>
  return %narrow : tensor<4xi32>
}
