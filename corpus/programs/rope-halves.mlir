// Rotary position embedding, which pairs each feature with one in the other half.

func.func @rope(%x: tensor<3x4xf32>, %cos: tensor<3x4xf32>, %sin: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %low = tensor.extract_slice %x[0, 0] [3, 2] [1, 1] : tensor<3x4xf32> to tensor<3x2xf32>
  %high = tensor.extract_slice %x[0, 2] [3, 2] [1, 1] : tensor<3x4xf32> to tensor<3x2xf32>
  %half = tensor.empty() : tensor<3x2xf32>
  %negated = linalg.negf ins(%high : tensor<3x2xf32>) outs(%half : tensor<3x2xf32>) -> tensor<3x2xf32>
  %rotated = tensor.concat dim(1) %negated, %low : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %empty = tensor.empty() : tensor<3x4xf32>
  %a = linalg.mul ins(%x, %cos : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  %b = linalg.mul ins(%rotated, %sin : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  %sum = linalg.map { arith.addf } ins(%a, %b : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>)
  return %sum : tensor<3x4xf32>
}
