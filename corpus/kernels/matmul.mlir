// A projection of BERT-base, on 128 tokens. Sums are in f32.

func.func @matmul_f32(%x: tensor<128x768xf32>,
    %weights: tensor<768x768xf32>) -> tensor<128x768xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<128x768xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<128x768xf32>) -> tensor<128x768xf32>
  %y = linalg.matmul ins(%x, %weights : tensor<128x768xf32>, tensor<768x768xf32>)
      outs(%zeros : tensor<128x768xf32>) -> tensor<128x768xf32>
  return %y : tensor<128x768xf32>
}

func.func @matmul_f16(%x: tensor<128x768xf16>,
    %weights: tensor<768x768xf16>) -> tensor<128x768xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<128x768xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<128x768xf32>) -> tensor<128x768xf32>
  %y = linalg.matmul ins(%x, %weights : tensor<128x768xf16>, tensor<768x768xf16>)
      outs(%zeros : tensor<128x768xf32>) -> tensor<128x768xf32>
  return %y : tensor<128x768xf32>
}

func.func @matmul_f32_dynamic(%x: tensor<?x768xf32> {misfold.sizes = array<i64: 128, 768>},
    %weights: tensor<768x768xf32>) -> tensor<?x768xf32> {
  %c0 = arith.constant 0 : index
  %tokens = tensor.dim %x, %c0 : tensor<?x768xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%tokens) : tensor<?x768xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x768xf32>) -> tensor<?x768xf32>
  %y = linalg.matmul ins(%x, %weights : tensor<?x768xf32>, tensor<768x768xf32>)
      outs(%zeros : tensor<?x768xf32>) -> tensor<?x768xf32>
  return %y : tensor<?x768xf32>
}
