// invalid-ir  iree/canonicalize on tensor.collapse_shape
// 'tensor.collapse_shape' op expected collapsed rank (0) to equal the number of reassociation maps (1).
//
// A gather of one element into rank 0 gets a wrong collapse_shape. A pass must
// leave valid IR.
//
// target: iree-cpu
// signature: invalid-ir iree/canonicalize on tensor.collapse_shape
// function: kernel
// input: dense<[[true, false], [true, false]]> : tensor<2x2xi1>
// input: dense<[1, 0]> : tensor<2xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<2x2xi1>, %arg1: tensor<2xi32>) -> tensor<i1> {
  %0 = tensor.empty() : tensor<i1>
  %1 = iree_linalg_ext.gather dimension_map = [0, 1] ins(%arg0, %arg1 : tensor<2x2xi1>, tensor<2xi32>) outs(%0 : tensor<i1>) -> tensor<i1>
  return %1 : tensor<i1>
}
