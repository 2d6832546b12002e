// A matmul tiled over its rows and its sum, with a smaller last tile in each.

func.func @tiled(%a: tensor<?x5xi32>, %b: tensor<5x2xi32>, %c: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %rows = tensor.dim %a, %c0 : tensor<?x5xi32>
  %all = scf.for %i = %c0 to %rows step %c2 iter_args(%outer = %c) -> tensor<?x2xi32> {
    %m = affine.min affine_map<(i)[n] -> (2, n - i)>(%i)[%rows]
    %band = scf.for %k = %c0 to %c5 step %c3 iter_args(%inner = %outer) -> tensor<?x2xi32> {
      %depth = affine.min affine_map<(k) -> (3, 5 - k)>(%k)
      %lhs = tensor.extract_slice %a[%i, %k] [%m, %depth] [1, 1] : tensor<?x5xi32> to tensor<?x?xi32>
      %rhs = tensor.extract_slice %b[%k, 0] [%depth, 2] [1, 1] : tensor<5x2xi32> to tensor<?x2xi32>
      %acc = tensor.extract_slice %inner[%i, 0] [%m, 2] [1, 1] : tensor<?x2xi32> to tensor<?x2xi32>
      %tile = linalg.matmul ins(%lhs, %rhs : tensor<?x?xi32>, tensor<?x2xi32>) outs(%acc : tensor<?x2xi32>) -> tensor<?x2xi32>
      %next = tensor.insert_slice %tile into %inner[%i, 0] [%m, 2] [1, 1] : tensor<?x2xi32> into tensor<?x2xi32>
      scf.yield %next : tensor<?x2xi32>
    }
    scf.yield %band : tensor<?x2xi32>
  }
  return %all : tensor<?x2xi32>
}
