// invalid-ir  iree-dispatch-creation-convert-tensor-to-flow on hal.tensor.export
// 'hal.tensor.export' op number of source_dims must match number of dynamic dims in source type
//
// A concat whose sizes are known in part gets the wrong number of dynamic ones.
// A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-dispatch-creation-convert-tensor-to-flow on hal.tensor.export
// function: kernel
// input: dense<1> : tensor<1xi32>
// input: dense<1> : tensor<1xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<?xi32> {
  %cst = arith.constant dense<-7> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %concat = tensor.concat dim(0) %arg0, %cast, %arg1 : (tensor<1xi32>, tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %concat : tensor<?xi32>
}
