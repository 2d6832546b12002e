// invalid-ir  iree-codegen-type-propagation on tensor.pad
// 'tensor.pad' op expected yield type to match shape element type
//
// The padding of i1 is not widened with its tensor. A pass must leave valid IR.
//
// target: iree-cpu
// signature: invalid-ir iree-codegen-type-propagation on tensor.pad
// function: kernel
// input: dense<true> : tensor<1xi1>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<1xi1>) -> tensor<2xi1> {
  %padded = tensor.pad %arg0 low[0] high[1] {
  ^bb0(%arg1: index):
    %0 = arith.index_cast %arg1 : index to i1
    tensor.yield %0 : i1
  } : tensor<1xi1> to tensor<2xi1>
  return %padded : tensor<2xi1>
}
