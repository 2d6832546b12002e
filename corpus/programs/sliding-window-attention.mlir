// Each query sees its own key and the one before it.

func.func @sliding_window(%q: tensor<4x2xf32>, %k: tensor<4x2xf32>, %v: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %zero = arith.constant 0.0 : f32
  %hidden = arith.constant 0xFF800000 : f32
  %window = arith.constant 2 : index
  %turned = tensor.empty() : tensor<2x4xf32>
  %kt = linalg.transpose ins(%k : tensor<4x2xf32>) outs(%turned : tensor<2x4xf32>) permutation = [1, 0]
  %room = tensor.empty() : tensor<4x4xf32>
  %blank = linalg.fill ins(%zero : f32) outs(%room : tensor<4x4xf32>) -> tensor<4x4xf32>
  %scores = linalg.matmul ins(%q, %kt : tensor<4x2xf32>, tensor<2x4xf32>) outs(%blank : tensor<4x4xf32>) -> tensor<4x4xf32>
  %masked = linalg.generic {indexing_maps = [affine_map<(m, n) -> (m, n)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%scores : tensor<4x4xf32>) {
  ^bb0(%score: f32):
    %m = linalg.index 0 : index
    %n = linalg.index 1 : index
    %age = arith.subi %m, %n : index
    %seen = arith.cmpi ult, %age, %window : index
    %kept = arith.select %seen, %score, %hidden : f32
    linalg.yield %kept : f32
  } -> tensor<4x4xf32>
  %weights = linalg.softmax dimension(1) ins(%masked : tensor<4x4xf32>) outs(%room : tensor<4x4xf32>) -> tensor<4x4xf32>
  %empty = tensor.empty() : tensor<4x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x3xf32>) -> tensor<4x3xf32>
  %mixed = linalg.matmul ins(%weights, %v : tensor<4x4xf32>, tensor<4x3xf32>) outs(%zeros : tensor<4x3xf32>) -> tensor<4x3xf32>
  return %mixed : tensor<4x3xf32>
}
