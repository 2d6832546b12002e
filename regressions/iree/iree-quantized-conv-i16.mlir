// invalid-ir  iree-global-opt-quantized-conv-to-conv on arith.muli
// 'arith.muli' op requires the same type for all operands and results
//
// A quantized convolution takes its sums for i32. A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-global-opt-quantized-conv-to-conv on arith.muli
// function: kernel
// input: dense<1> : tensor<1x1x1x1xi16>
// input: dense<1> : tensor<1x1x1x1xi16>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<1x1x1x1xi16>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<1x1x1x1xi16>, %arg1: tensor<1x1x1x1xi16>, %arg2: i32, %arg3: tensor<1x1x1x1xi16>) -> tensor<1x1x1x1xi16> {
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg2 : tensor<1x1x1x1xi16>, tensor<1x1x1x1xi16>, i32, i32) outs(%arg3 : tensor<1x1x1x1xi16>) -> tensor<1x1x1x1xi16>
  return %0 : tensor<1x1x1x1xi16>
}
