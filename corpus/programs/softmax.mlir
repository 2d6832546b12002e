// Softmax as its four steps: maximum, exponential, sum and division.

func.func @softmax(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %row = tensor.empty() : tensor<3xf32>
  %floor = linalg.fill ins(%lowest : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %peak = linalg.reduce { arith.maximumf } ins(%x : tensor<3x4xf32>) outs(%floor : tensor<3xf32>) dimensions = [1]
  %empty = tensor.empty() : tensor<3x4xf32>
  %peaks = linalg.broadcast ins(%peak : tensor<3xf32>) outs(%empty : tensor<3x4xf32>) dimensions = [1]
  %shifted = linalg.sub ins(%x, %peaks : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  %powers = linalg.exp ins(%shifted : tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  %sum = linalg.reduce { arith.addf } ins(%powers : tensor<3x4xf32>) outs(%zeros : tensor<3xf32>) dimensions = [1]
  %sums = linalg.broadcast ins(%sum : tensor<3xf32>) outs(%empty : tensor<3x4xf32>) dimensions = [1]
  %weights = linalg.div ins(%powers, %sums : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %weights : tensor<3x4xf32>
}
