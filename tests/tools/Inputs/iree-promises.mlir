func.func @assumed(%n: index, %x: tensor<4xi32>) -> tensor<4xi32> {
  %a = util.assume.int %n<umin = 16, umax = 64, udiv = 16> : index
  %c = arith.constant 16 : index
  %r = arith.remui %a, %c : index
  %i = arith.index_cast %r : index to i32
  %s = tensor.splat %i : tensor<4xi32>
  %y = arith.addi %x, %s : tensor<4xi32>
  return %y : tensor<4xi32>
}

func.func @byte_mask(%s: tensor<4x2xi32>, %i: tensor<3xi32>, %m: tensor<3xi8>, %o: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%s, %i, %m : tensor<4x2xi32>, tensor<3xi32>, tensor<3xi8>) outs(%o : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
