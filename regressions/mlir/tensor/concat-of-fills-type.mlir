// invalid-ir  canonicalize / FoldConcatsOfFill on tensor.concat
// type of return operand 0 ('tensor<1x1xi32>') doesn't match function result type ('tensor<1x?xi32>') in function @kernel
//
// A concat of fills is replaced by a fill of the inferred type, and not of the
// concat's own. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir FoldConcatsOfFill on tensor.concat

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<1x?xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty() : tensor<1x1xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  %concat = tensor.concat dim(0) %1 : (tensor<1x1xi32>) -> tensor<1x?xi32>
  return %concat : tensor<1x?xi32>
}

func.func @main() -> tensor<1x?xi32> {
  %0 = call @kernel() : () -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}
