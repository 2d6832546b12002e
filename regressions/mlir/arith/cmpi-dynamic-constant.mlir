// invalid-ir  canonicalize / fold on arith.cmpi
// 'arith.constant' op has the type tensor<1x?xi1>, whose shape is not static
//
// x == x folds to a constant of dynamic shape, which the parser rejects. What a
// pass prints must parse again.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on arith.cmpi

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x?xi8>) -> tensor<1x?xi1> {
  %0 = arith.cmpi eq, %arg0, %arg0 : tensor<1x?xi8>
  return %0 : tensor<1x?xi1>
}

func.func @main() -> tensor<1x?xi1> {
  %cst = arith.constant dense<1> : tensor<1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1xi8> to tensor<1x?xi8>
  %0 = call @kernel(%cast) : (tensor<1x?xi8>) -> tensor<1x?xi1>
  return %0 : tensor<1x?xi1>
}
