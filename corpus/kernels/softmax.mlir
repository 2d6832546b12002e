// The softmax of 12 heads, over 256 keys; or over 250, which no vector divides.

func.func @softmax_f32(%scores: tensor<12x256x256xf32>)
    -> tensor<12x256x256xf32> {
  %empty = tensor.empty() : tensor<12x256x256xf32>
  %weights = linalg.softmax dimension(2) ins(%scores : tensor<12x256x256xf32>)
      outs(%empty : tensor<12x256x256xf32>) -> tensor<12x256x256xf32>
  return %weights : tensor<12x256x256xf32>
}

func.func @softmax_f32_dynamic(%scores: tensor<12x256x?xf32> {misfold.sizes = array<i64: 12, 256, 250>})
    -> tensor<12x256x?xf32> {
  %c2 = arith.constant 2 : index
  %keys = tensor.dim %scores, %c2 : tensor<12x256x?xf32>
  %empty = tensor.empty(%keys) : tensor<12x256x?xf32>
  %weights = linalg.softmax dimension(2) ins(%scores : tensor<12x256x?xf32>)
      outs(%empty : tensor<12x256x?xf32>) -> tensor<12x256x?xf32>
  return %weights : tensor<12x256x?xf32>
}
