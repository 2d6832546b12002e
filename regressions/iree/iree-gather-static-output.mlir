// invalid-ir  iree/canonicalize on iree_linalg_ext.gather
// 'iree_linalg_ext.gather' op mismatch in shape of indices and output value at dim#1
//
// A gather's output is made static while its indices stay dynamic. A pass must
// leave valid IR.
//
// target: iree-cpu
// signature: invalid-ir iree/canonicalize on iree_linalg_ext.gather
// function: kernel
// input: dense<[[-2.000000e+00, 1.000000e+00, -2.000000e+00, -2.000000e+00]]> : tensor<1x4xf32>
// input: dense<0> : tensor<2x1xi64>
// input: dense<false> : tensor<2x1xi1>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<1x4xf32>, %arg1: tensor<2x?xi64>, %arg2: tensor<2x?xi1>) -> tensor<2x?x4xf32> {
  %cst = arith.constant dense<[[[-3.000000e+00, -3.000000e+00, 1.000000e+00, 1.500000e+00]], [[3.000000e+00, 7.500000e-01, 1.500000e+00, -2.000000e+00]]]> : tensor<2x1x4xf32>
  %cast = tensor.cast %cst : tensor<2x1x4xf32> to tensor<2x?x4xf32>
  %0 = iree_linalg_ext.gather dimension_map = [0] ins(%arg0, %arg1, %arg2 : tensor<1x4xf32>, tensor<2x?xi64>, tensor<2x?xi1>) outs(%cast : tensor<2x?x4xf32>) -> tensor<2x?x4xf32>
  return %0 : tensor<2x?x4xf32>
}
