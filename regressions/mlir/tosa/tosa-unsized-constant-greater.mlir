// invalid-ir  canonicalize / fold on tosa.greater
// 'tosa.const' op has the type tensor<?x1xi1>, whose shape is not static
//
// A compare of splats is folded to a constant of the result's dynamic type,
// which the parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.greater

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<?x1xi1> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %1 = tosa.greater %0, %0 : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<?x1xi1>
  return %1 : tensor<?x1xi1>
}

func.func @main() -> tensor<?x1xi1> {
  %0 = call @kernel() : () -> tensor<?x1xi1>
  return %0 : tensor<?x1xi1>
}
