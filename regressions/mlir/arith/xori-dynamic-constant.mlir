// invalid-ir  canonicalize / fold on arith.xori
// 'arith.constant' op has the type tensor<?xi32>, whose shape is not static
//
// x ^ x folds to a constant of dynamic shape, which the parser rejects. What a
// pass prints must parse again.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on arith.xori

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.xori %arg0, %arg0 : tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %0 = call @kernel(%cast) : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
