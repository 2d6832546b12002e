// invalid-ir  iree-util-fold-globals on iree_linalg_ext.gather
// 'iree_linalg_ext.gather' op mismatch in shape of indices and output value at dim#0
//
// A gather's output is made static while its indices stay dynamic. A pass must
// leave valid IR.
//
// target: iree-cpu
// signature: invalid-ir iree-util-fold-globals on iree_linalg_ext.gather
// function: kernel
// input: dense<[[2, 3, 4, 5]]> : tensor<1x4xi8>
// input: dense<[[[1, 0]], [[3, 0]], [[1, 0]], [[1, 0]]]> : tensor<4x1x2xi32>
// input: dense<[5, 6, 7, 8]> : tensor<4xi8>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<?x?xi8>, %arg1: tensor<?x?x2xi32>, %arg2: tensor<?xi8>) -> tensor<?x?xi8> {
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %expanded = tensor.expand_shape %arg2 [[0, 1]] output_shape [%c4, %c1] : tensor<?xi8> into tensor<?x?xi8>
  %0 = iree_linalg_ext.gather dimension_map = [1, 0] ins(%arg0, %arg1 : tensor<?x?xi8>, tensor<?x?x2xi32>) outs(%expanded : tensor<?x?xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
