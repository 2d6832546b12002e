// wrong-result  iree/canonicalize
// result 0 differs in 1 of 1 elements, first at [0]: expected 2, got 3
//
// A gather of one element applies the inverse of its dimension_map. Entry j of
// the map names the dimension that index j is for, and larger gathers take it
// so.
//
// target: iree-cpu
// signature: wrong-result iree/canonicalize
// function: kernel
// input: dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
// input: dense<[[1, 0, 0]]> : tensor<1x3xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic \
// RUN: | iree-run-module --module=- --device=local-sync --function=kernel \
// RUN:   --input=2x2x2xi32=1,2,3,4,5,6,7,8 --input=1x3xi32=1,0,0 \
// RUN:   --expected_output=1xi32=2 --equality_mode=exact

func.func @kernel(%arg0: tensor<2x2x2xi32>, %arg1: tensor<1x3xi32>) -> tensor<1xi32> {
  %0 = tensor.empty() : tensor<1xi32>
  %1 = iree_linalg_ext.gather dimension_map = [2, 0, 1] ins(%arg0, %arg1 : tensor<2x2x2xi32>, tensor<1x3xi32>) outs(%0 : tensor<1xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}
