// invalid-ir  iree-dispatch-creation-convert-tensor-to-flow on flow.dispatch.workgroups
// 'flow.dispatch.workgroups' op value set has 1 dynamic dimensions but only 2 dimension values are attached
//
// A concat whose sizes are known in part gets the wrong number of dynamic ones.
// A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-dispatch-creation-convert-tensor-to-flow on flow.dispatch.workgroups
// function: kernel
// input: dense<[2.100000e+01, 2.200000e+01, 2.300000e+01]> : tensor<3xf32>
// input: dense<[1, 2]> : tensor<2xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<3xf32>, %arg1: tensor<?xi32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<?xf32>
  %c1_0 = arith.constant 1 : index
  %1 = tensor.empty(%c1_0) : tensor<?xf32>
  %concat = tensor.concat dim(0) %0, %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = iree_linalg_ext.gather dimension_map = [0] ins(%arg0, %arg1 : tensor<3xf32>, tensor<?xi32>) outs(%concat : tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}
