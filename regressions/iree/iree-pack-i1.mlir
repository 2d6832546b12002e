// invalid-ir  iree-codegen-type-propagation on linalg.pack
// 'linalg.pack' op expected padding_value has 'i8' but got: 'i1'
//
// The padding of i1 is not widened with its tensor. A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-codegen-type-propagation on linalg.pack
// function: kernel
// input: dense<true> : tensor<i1>
// input: dense<true> : tensor<1xi1>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: i1, %arg1: tensor<1xi1>) -> tensor<1x2xi1> {
  %0 = tensor.empty() : tensor<1x2xi1>
  %pack = linalg.pack %arg1 padding_value(%arg0 : i1) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<1xi1> -> tensor<1x2xi1>
  return %pack : tensor<1x2xi1>
}
