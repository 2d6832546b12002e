// invalid-ir  iree-dispatch-creation-convert-tensor-to-flow on flow.tensor.reshape
// 'flow.tensor.reshape' op value set has 1 dynamic dimensions but only 2 dimension values are attached
//
// A concat whose sizes are known in part gets the wrong number of dynamic ones.
// A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-dispatch-creation-convert-tensor-to-flow on flow.tensor.reshape
// function: kernel
// input: dense<[[-1.500000e+00], [1.500000e+00], [-1.500000e+00]]> : tensor<3x1xf32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %cst = arith.constant dense<0.000000e+00> : tensor<1x1xf32>
  %cast = tensor.cast %cst : tensor<1x1xf32> to tensor<?x?xf32>
  %cst_0 = arith.constant dense<0.000000e+00> : tensor<2x1xf32>
  %cast_1 = tensor.cast %cst_0 : tensor<2x1xf32> to tensor<?x?xf32>
  %concat = tensor.concat dim(0) %cast, %cast_1 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %concat_2 = tensor.concat dim(1) %arg0, %concat : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %concat_2 : tensor<?x?xf32>
}
