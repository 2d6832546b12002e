// invalid-ir  tosa-reduce-transposes on tosa.negate
// 'tosa.negate' op operand #1 must be tosa-conformant unranked tensor of unsigned integer or signless integer or floating-point values or tosa-conformant scalar tensor of unsigned integer or signless integer or floating-point values, but got 'tensor<94067516500528xi32>'
//
// A pass must leave valid IR. It permutes every operand of an elementwise op, also
// the zero points of `tosa.negate`, which must keep rank 1.
//
// passes: --tosa-reduce-transposes
// target: rewrite
// signature: invalid-ir tosa-reduce-transposes on tosa.negate

// XFAIL: *
// RUN: mlir-opt %s --tosa-reduce-transposes

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = tosa.transpose %arg0 {perms = array<i32: 1, 0>} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = tosa.negate %0, %1, %1 : (tensor<1x1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1xi32>
  %3 = tosa.transpose %2 {perms = array<i32: 1, 0>} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  return %3 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
