// Writes a new key into a ring buffer, and reads back the part that is filled.

func.func @append(%cache: tensor<2x5x3xf16>, %key: tensor<2x3xf32>, %step: index) -> (tensor<2x5x3xf16>, tensor<2x?x3xf16>) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %slot = arith.remui %step, %c5 : index
  %narrow = arith.truncf %key : tensor<2x3xf32> to tensor<2x3xf16>
  %updated = tensor.insert_slice %narrow into %cache[0, %slot, 0] [2, 1, 3] [1, 1, 1] : tensor<2x3xf16> into tensor<2x5x3xf16>
  %length = arith.addi %slot, %c1 : index
  %filled = tensor.extract_slice %updated[0, 0, 0] [2, %length, 3] [1, 1, 1] : tensor<2x5x3xf16> to tensor<2x?x3xf16>
  return %updated, %filled : tensor<2x5x3xf16>, tensor<2x?x3xf16>
}
