// invalid-ir  iree-global-opt-expand-tensor-shapes on arith.select
// 'arith.select' op failed to verify that condition is signless i1 or has matching shape
//
// A select of dynamic tensors picks their sizes by its tensor of conditions. A
// pass must leave valid IR.
//
// target: iree-cpu
// signature: invalid-ir iree-global-opt-expand-tensor-shapes on arith.select
// function: kernel
// input: dense<[true, false]> : tensor<2xi1>
// input: dense<[1, 2]> : tensor<2xi32>
// input: dense<[3, 4]> : tensor<2xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<?xi1>, %arg1: tensor<?xi32>, %arg2: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.select %arg0, %arg1, %arg2 : tensor<?xi1>, tensor<?xi32>
  return %0 : tensor<?xi32>
}
