// invalid-ir  iree-dispatch-creation-fold-unit-extent-dims on linalg.generic
// 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 3, but found 2
//
// A strided window with one output loses the part of its input that it skips. A
// pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-dispatch-creation-fold-unit-extent-dims on linalg.*
// function: kernel
// input: dense<[[[[1, 2], [3, 4], [5, 6]]], [[[7, 8], [9, 10], [11, 12]]]]> : tensor<2x1x3x2xi32>
// input: dense<[[[[1]]], [[[2]]]]> : tensor<2x1x1x1xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<2x1x3x2xi32>, %arg1: tensor<2x1x1x1xi32>) -> tensor<2x1x1x1xi32> {
  %0 = tensor.empty() : tensor<2x2xi32>
  %1 = linalg.pooling_nchw_max {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%arg0, %0 : tensor<2x1x3x2xi32>, tensor<2x2xi32>) outs(%arg1 : tensor<2x1x1x1xi32>) -> tensor<2x1x1x1xi32>
  return %1 : tensor<2x1x1x1xi32>
}
