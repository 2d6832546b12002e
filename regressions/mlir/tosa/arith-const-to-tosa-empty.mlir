// invalid-ir  tosa-arith-const-to-tosa-const / ArithConstantToTosaConst on arith.constant
// 'tosa.const' op result #0 must be tosa-conformant tensor of number values, but got 'tensor<1x0xi32>'
//
// A pass must leave valid IR. TOSA has no empty tensors, so an empty constant must
// be left as it is.
//
// passes: --tosa-arith-const-to-tosa-const
// target: rewrite
// signature: invalid-ir ArithConstantToTosaConst on arith.constant

// XFAIL: *
// RUN: mlir-opt %s --tosa-arith-const-to-tosa-const

func.func @kernel() -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  return %cst : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %0 = call @kernel() : () -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}
