// invalid-ir  iree/canonicalize on tensor.expand_shape
// 'tensor.expand_shape' op expected dimension 1 of collapsed type to be static value of 1
//
// A gather of one dynamic slice gets a wrong expand_shape. A pass must leave
// valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree/canonicalize on tensor.expand_shape
// function: kernel
// input: dense<1.900000e+01> : tensor<1x1xf32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<1x?xf32>) -> tensor<1x1x?xf32> {
  %cst = arith.constant dense<0> : tensor<1x1xi32>
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x1x?xf32>
  %1 = iree_linalg_ext.gather dimension_map = [0] ins(%arg0, %cst : tensor<1x?xf32>, tensor<1x1xi32>) outs(%0 : tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %1 : tensor<1x1x?xf32>
}
