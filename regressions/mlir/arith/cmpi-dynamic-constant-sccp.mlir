// invalid-ir  sccp on arith.constant
// 'arith.constant' op has the type tensor<1x?xi1>, whose shape is not static
//
// A compare of a value with itself folds to a constant of its result type,
// though arith.constant needs a static shape.
//
// passes: --sccp
// target: rewrite
// signature: invalid-ir sccp on arith.constant

// XFAIL: *
// RUN: mlir-opt %s --sccp \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x?xi32>) -> tensor<1x?xi1> {
  %0 = arith.cmpi eq, %arg0, %arg0 : tensor<1x?xi32>
  return %0 : tensor<1x?xi1>
}

func.func @main() -> tensor<1x?xi1> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x?xi32>) -> tensor<1x?xi1>
  return %0 : tensor<1x?xi1>
}
