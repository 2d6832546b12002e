func.func @difference(%a: tensor<64x64xi32>, %b: tensor<64x64xi32>) -> tensor<64x64xi32> {
  %r = arith.subi %a, %b : tensor<64x64xi32>
  return %r : tensor<64x64xi32>
}
