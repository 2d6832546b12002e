// invalid-ir  tosa-layerwise-constant-fold / TosaFoldConstantTranspose on tosa.transpose
// 'tosa.const' op has the type tensor<1x1x1x1x?xf32>, whose shape is not static
//
// A constant is transposed into one of the result's dynamic type, which the
// parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --tosa-layerwise-constant-fold
// target: rewrite
// signature: invalid-ir TosaFoldConstantTranspose on tosa.transpose

// XFAIL: *
// RUN: mlir-opt %s --tosa-layerwise-constant-fold \
// RUN: | mlir-opt

func.func @kernel() -> tensor<1x1x1x1x?xf32> {
  %0 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1, 3, 4>} : (tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x?xf32>
  return %1 : tensor<1x1x1x1x?xf32>
}

func.func @main() -> tensor<1x1x1x1x?xf32> {
  %0 = call @kernel() : () -> tensor<1x1x1x1x?xf32>
  return %0 : tensor<1x1x1x1x?xf32>
}
