// invalid-ir  tosa-to-linalg on tosa.reshape
// 'tosa.reshape' op expected at most one target dimension to be -1
//
// Each dynamic size of the result becomes a -1 of one reshape, which may have
// only one. A pass must turn valid IR into valid IR, or fail.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: invalid-ir tosa-to-linalg on tosa.reshape

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<?x?xi32> {
  %0 = tosa.const_shape  {values = dense<3> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %arg0, %0 : (tensor<1x1xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
  return %1 : tensor<?x?xi32>
}

func.func @main() -> tensor<?x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}
