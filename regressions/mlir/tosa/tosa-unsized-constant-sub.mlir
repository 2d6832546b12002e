// invalid-ir  canonicalize / fold on tosa.sub
// 'tosa.const' op has the type tensor<?xi32>, whose shape is not static
//
// A difference of splats is folded to a constant of the result's dynamic type,
// which the parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.sub

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<?xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = tosa.sub %0, %0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %0 = call @kernel() : () -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
