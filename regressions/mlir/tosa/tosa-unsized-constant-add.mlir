// invalid-ir  canonicalize / fold on tosa.add
// 'tosa.const' op has the type tensor<?x1xi32>, whose shape is not static
//
// A sum of splats is folded to a constant of the result's dynamic type, which
// the parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.add
// symptom: invalid-ir fold on tosa.greater_equal
// symptom: invalid-ir fold on tosa.equal
// symptom: invalid-ir fold on tosa.greater

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = tosa.add %cst, %cst : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

func.func @main() -> tensor<?x1xi32> {
  %0 = call @kernel() : () -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}
