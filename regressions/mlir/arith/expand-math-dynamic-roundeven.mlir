// invalid-ir  math-expand-ops / unnamed pattern on math.roundeven
// 'arith.constant' op has the type tensor<?xi64>, whose shape is not static
//
// The expansion of math.roundeven builds its constants with the type of its
// operand, though arith.constant needs a static shape.
//
// passes: --math-expand-ops
// target: rewrite
// signature: invalid-ir unnamed pattern on math.roundeven in math-expand-ops

// XFAIL: *
// RUN: mlir-opt %s --math-expand-ops \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<?xf64>) -> tensor<?xf64> {
  %0 = math.roundeven %arg0 : tensor<?xf64>
  return %0 : tensor<?xf64>
}

func.func @main() -> tensor<?xf64> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf64>
  %cast = tensor.cast %cst : tensor<1xf64> to tensor<?xf64>
  %0 = call @kernel(%cast) : (tensor<?xf64>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}
