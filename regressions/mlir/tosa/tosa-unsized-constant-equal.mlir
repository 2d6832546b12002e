// invalid-ir  canonicalize / fold on tosa.equal
// 'tosa.const' op has the type tensor<?xi1>, whose shape is not static
//
// A compare of splats is folded to a constant of the result's dynamic type,
// which the parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.equal

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<?xi1> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = tosa.equal %cst, %cst : (tensor<1xi32>, tensor<1xi32>) -> tensor<?xi1>
  return %0 : tensor<?xi1>
}

func.func @main() -> tensor<?xi1> {
  %0 = call @kernel() : () -> tensor<?xi1>
  return %0 : tensor<?xi1>
}
