// invalid-ir  sccp on tosa.const
// 'tosa.const' op failed to verify that all of {values, output} have same shape
//
// A size of -1 in a reshape stands for what is left. Constant propagation folds
// the reshape of a constant, and the folder takes the -1 for a size. A pass
// must turn valid IR into valid IR, or fail.
//
// passes: --sccp
// target: rewrite
// signature: invalid-ir sccp on tosa.const

// XFAIL: *
// RUN: mlir-opt %s --sccp

func.func @kernel() -> tensor<1x2x3xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>}> : () -> tensor<6xi32>
  %1 = tosa.const_shape  {values = dense<[-1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %2 = tosa.reshape %0, %1 : (tensor<6xi32>, !tosa.shape<3>) -> tensor<1x2x3xi32>
  return %2 : tensor<1x2x3xi32>
}

func.func @main() -> tensor<1x2x3xi32> {
  %0 = call @kernel() : () -> tensor<1x2x3xi32>
  return %0 : tensor<1x2x3xi32>
}
