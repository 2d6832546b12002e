// invalid-ir  canonicalize / fold on tosa.cast
// 'tosa.const' op has the type tensor<?x1x1xf32>, whose shape is not static
//
// A splat is folded to a constant of the result's dynamic type, which the
// parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.cast
// symptom: invalid-ir tosa-to-linalg on tosa.const

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<?x1x1xf32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1x1xi32>}> : () -> tensor<1x1x1xi32>
  %1 = tosa.cast %0 : (tensor<1x1x1xi32>) -> tensor<?x1x1xf32>
  return %1 : tensor<?x1x1xf32>
}

func.func @main() -> tensor<?x1x1xf32> {
  %0 = call @kernel() : () -> tensor<?x1x1xf32>
  return %0 : tensor<?x1x1xf32>
}
