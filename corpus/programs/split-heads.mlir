// Takes the keys out of a fused projection, and puts their heads first.

func.func @split_heads(%qkv: tensor<1x?x12xf32>, %bias: tensor<12xf32>) -> tensor<2x?x2xf32> {
  %c1 = arith.constant 1 : index
  %length = tensor.dim %qkv, %c1 : tensor<1x?x12xf32>
  %room = tensor.empty(%length) : tensor<1x?x12xf32>
  %biases = linalg.broadcast ins(%bias : tensor<12xf32>) outs(%room : tensor<1x?x12xf32>) dimensions = [0, 1]
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%qkv, %biases : tensor<1x?x12xf32>, tensor<1x?x12xf32>) outs(%room : tensor<1x?x12xf32>) -> tensor<1x?x12xf32>
  %keys = tensor.extract_slice %sum[0, 0, 4] [1, %length, 4] [1, 1, 1] : tensor<1x?x12xf32> to tensor<?x4xf32>
  %heads = tensor.expand_shape %keys [[0], [1, 2]] output_shape [%length, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
  %empty = tensor.empty(%length) : tensor<2x?x2xf32>
  %first = linalg.transpose ins(%heads : tensor<?x2x2xf32>) outs(%empty : tensor<2x?x2xf32>) permutation = [1, 0, 2]
  return %first : tensor<2x?x2xf32>
}
