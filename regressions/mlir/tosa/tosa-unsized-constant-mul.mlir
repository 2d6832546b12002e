// invalid-ir  canonicalize / fold on tosa.mul
// 'tosa.const' op has the type tensor<?x1xi64>, whose shape is not static
//
// A product of splats is folded to a constant of the result's dynamic type,
// which the parser rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.mul

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<?x1xi64> {
  %cst = arith.constant dense<1> : tensor<1x1xi64>
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.mul %cst, %cst, %0 : (tensor<1x1xi64>, tensor<1x1xi64>, tensor<1xi8>) -> tensor<?x1xi64>
  return %1 : tensor<?x1xi64>
}

func.func @main() -> tensor<?x1xi64> {
  %0 = call @kernel() : () -> tensor<?x1xi64>
  return %0 : tensor<?x1xi64>
}
