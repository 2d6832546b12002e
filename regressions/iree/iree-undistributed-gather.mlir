// invalid-ir  iree-codegen-verify-workgroup-distribution on an undistributed write
// 'linalg.generic' op write affecting operations on global resources are restricted to workgroup distributed contexts.
//
// A masked gather writes outside any workgroup. IREE's own check wants each
// write to a buffer inside the distributed loops.
//
// target: iree-cpu
// signature: invalid-ir iree-codegen-verify-workgroup-distribution on an undistributed write
// function: kernel
// input: dense<0> : tensor<1xi32>
// input: dense<true> : tensor<1xi1>
// input: dense<1> : tensor<1xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi1>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
  %0 = iree_linalg_ext.gather dimension_map = [0] ins(%arg2, %arg0, %arg1 : tensor<1xi32>, tensor<1xi32>, tensor<1xi1>) outs(%arg2 : tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
