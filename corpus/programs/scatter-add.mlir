// Adds each token's row to that of the expert that it is routed to.

func.func @scatter_add(%rows: tensor<4x2xf32>, %routes: tensor<4xi32>, %experts: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %all = scf.for %t = %c0 to %c4 step %c1 iter_args(%sums = %experts) -> tensor<3x2xf32> {
    %route = tensor.extract %routes[%t] : tensor<4xi32>
    %expert = arith.index_castui %route : i32 to index
    %routed = arith.cmpi ult, %expert, %c3 : index
    %next = scf.if %routed -> tensor<3x2xf32> {
      %row = tensor.extract_slice %rows[%t, 0] [1, 2] [1, 1] : tensor<4x2xf32> to tensor<2xf32>
      %old = tensor.extract_slice %sums[%expert, 0] [1, 2] [1, 1] : tensor<3x2xf32> to tensor<2xf32>
      %new = linalg.add ins(%old, %row : tensor<2xf32>, tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
      %added = tensor.insert_slice %new into %sums[%expert, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<3x2xf32>
      scf.yield %added : tensor<3x2xf32>
    } else {
      scf.yield %sums : tensor<3x2xf32>
    }
    scf.yield %next : tensor<3x2xf32>
  }
  return %all : tensor<3x2xf32>
}
