// invalid-ir  iree-dispatch-creation-convert-tensor-to-flow on flow.tensor.update
// 'flow.tensor.update' op value set has 1 dynamic dimensions but only 0 dimension values are attached
//
// A concat whose sizes are known in part gets the wrong number of dynamic ones.
// A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-dispatch-creation-convert-tensor-to-flow on flow.tensor.update
// symptom: invalid-ir iree-dispatch-creation-convert-tensor-to-flow on flow.dispatch.workgroups
// symptom: invalid-ir iree-dispatch-creation-convert-tensor-to-flow on hal.tensor.export
// function: kernel
// input: dense<1> : tensor<1xi32>
// input: dense<1> : tensor<1xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<?xi32>, %arg1: tensor<1xi32>) -> tensor<4xi32> {
  %concat = tensor.concat dim(0) %arg1, %arg0 : (tensor<1xi32>, tensor<?xi32>) -> tensor<2xi32>
  %concat_0 = tensor.concat dim(0) %concat, %concat : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %concat_0 : tensor<4xi32>
}
