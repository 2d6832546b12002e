// Sums the embeddings of each bag's entries, leaving out those that are padding.

func.func @embedding_bag(%table: tensor<5x4xf32>, %entries: tensor<2x3xi64>) -> tensor<2x4xf32> {
  %zero = arith.constant 0.0 : f32
  %padding = arith.constant 0 : i64
  %rows = arith.constant 5 : i64
  %empty = tensor.empty() : tensor<2x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(b, f, e) -> (b, e)>, affine_map<(b, f, e) -> (b, f)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%entries : tensor<2x3xi64>) outs(%zeros : tensor<2x4xf32>) {
  ^bb0(%entry: i64, %acc: f32):
    %hashed = arith.remui %entry, %rows : i64
    %row = arith.index_cast %hashed : i64 to index
    %f = linalg.index 1 : index
    %x = tensor.extract %table[%row, %f] : tensor<5x4xf32>
    %real = arith.cmpi ne, %hashed, %padding : i64
    %term = arith.select %real, %x, %zero : f32
    %next = arith.addf %acc, %term : f32
    linalg.yield %next : f32
  } -> tensor<2x4xf32>
  return %sums : tensor<2x4xf32>
}
