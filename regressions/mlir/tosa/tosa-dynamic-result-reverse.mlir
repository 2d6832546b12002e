// invalid-ir  tosa-to-linalg on linalg.generic
// 'linalg.generic' op expected type of operand #0 ('tensor<2x1x1xi8>') to match type of corresponding result ('tensor<2x1x?xi8>')
//
// The result's type hides a size that the operand's type gives, and the
// lowering uses one type for the other. A pass must turn valid IR into valid
// IR, or fail.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: invalid-ir tosa-to-linalg on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<2x1x1xi8>) -> tensor<2x1x?xi8> {
  %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<2x1x1xi8>) -> tensor<2x1x?xi8>
  return %0 : tensor<2x1x?xi8>
}

func.func @main() -> tensor<2x1x?xi8> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi8>
  %0 = call @kernel(%cst) : (tensor<2x1x1xi8>) -> tensor<2x1x?xi8>
  return %0 : tensor<2x1x?xi8>
}
