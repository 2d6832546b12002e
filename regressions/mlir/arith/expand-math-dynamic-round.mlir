// invalid-ir  math-expand-ops / unnamed pattern on math.round
// 'arith.constant' op has the type tensor<1x?x1xi32>, whose shape is not static
//
// The expansion of math.round builds its constants with the type of its
// operand, though arith.constant needs a static shape.
//
// passes: --math-expand-ops
// target: rewrite
// signature: invalid-ir unnamed pattern on math.round in math-expand-ops

// XFAIL: *
// RUN: mlir-opt %s --math-expand-ops \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x?x1xf32>) -> tensor<1x?x1xf32> {
  %0 = math.round %arg0 : tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}

func.func @main() -> tensor<1x?x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cast = tensor.cast %cst : tensor<1x1x1xf32> to tensor<1x?x1xf32>
  %0 = call @kernel(%cast) : (tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}
