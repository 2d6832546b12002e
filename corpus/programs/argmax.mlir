// The largest logit of each row and where it first occurs, with a one-hot mask.

func.func @top1(%logits: tensor<3x?xf32>) -> (tensor<3xf32>, tensor<3xi32>, tensor<3x4xi8>) {
  %lowest = arith.constant dense<0xFF800000> : tensor<3xf32>
  %first = arith.constant dense<0> : tensor<3xi32>
  %best, %where = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%logits : tensor<3x?xf32>) outs(%lowest, %first : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%x: f32, %most: f32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %better = arith.cmpf ogt, %x, %most : f32
    %value = arith.maximumf %x, %most : f32
    %place = arith.select %better, %here, %at : i32
    linalg.yield %value, %place : f32, i32
  } -> (tensor<3xf32>, tensor<3xi32>)
  %hot = tensor.generate {
  ^bb0(%i: index, %j: index):
    %at = tensor.extract %where[%i] : tensor<3xi32>
    %here = arith.index_cast %j : index to i32
    %same = arith.cmpi eq, %at, %here : i32
    %bit = arith.extui %same : i1 to i8
    tensor.yield %bit : i8
  } : tensor<3x4xi8>
  return %best, %where, %hot : tensor<3xf32>, tensor<3xi32>, tensor<3x4xi8>
}
