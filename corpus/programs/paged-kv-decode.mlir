// One step of decoding, with keys and values gathered through a page table.

func.func @decode(%query: tensor<3xf32>, %cache: tensor<4x2x2x3xf32>, %pages: tensor<?xindex>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %count = tensor.dim %pages, %c0 : tensor<?xindex>
  %room = tensor.empty(%count) : tensor<?x2x3xf32>
  %keys, %values = linalg.generic {indexing_maps = [affine_map<(p, s, f) -> (p)>, affine_map<(p, s, f) -> (p, s, f)>, affine_map<(p, s, f) -> (p, s, f)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%pages : tensor<?xindex>) outs(%room, %room : tensor<?x2x3xf32>, tensor<?x2x3xf32>) {
  ^bb0(%page: index, %key: f32, %value: f32):
    %s = linalg.index 1 : index
    %f = linalg.index 2 : index
    %k = tensor.extract %cache[%page, %c0, %s, %f] : tensor<4x2x2x3xf32>
    %v = tensor.extract %cache[%page, %c1, %s, %f] : tensor<4x2x2x3xf32>
    linalg.yield %k, %v : f32, f32
  } -> (tensor<?x2x3xf32>, tensor<?x2x3xf32>)
  %k = tensor.collapse_shape %keys [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %v = tensor.collapse_shape %values [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %length = arith.muli %count, %c2 : index
  %row = tensor.empty(%length) : tensor<?xf32>
  %blank = linalg.fill ins(%zero : f32) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %scores = linalg.matvec ins(%k, %query : tensor<?x3xf32>, tensor<3xf32>) outs(%blank : tensor<?xf32>) -> tensor<?xf32>
  %weights = linalg.softmax dimension(0) ins(%scores : tensor<?xf32>) outs(%row : tensor<?xf32>) -> tensor<?xf32>
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %mixed = linalg.vecmat ins(%weights, %v : tensor<?xf32>, tensor<?x3xf32>) outs(%zeros : tensor<3xf32>) -> tensor<3xf32>
  return %mixed : tensor<3xf32>
}
