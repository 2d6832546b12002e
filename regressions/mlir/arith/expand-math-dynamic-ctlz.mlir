// invalid-ir  math-expand-ops / unnamed pattern on math.ctlz
// 'arith.constant' op has the type tensor<1x1x?xi8>, whose shape is not static
//
// The expansion of math.ctlz builds its constants with the type of its operand,
// though arith.constant needs a static shape.
//
// passes: --math-expand-ops
// target: rewrite
// signature: invalid-ir unnamed pattern on math.ctlz in math-expand-ops
// symptom: invalid-ir unnamed pattern on math.roundeven in math-expand-ops

// XFAIL: *
// RUN: mlir-opt %s --math-expand-ops \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x1x?xi8>) -> tensor<1x1x?xi8> {
  %0 = math.ctlz %arg0 : tensor<1x1x?xi8>
  return %0 : tensor<1x1x?xi8>
}

func.func @main() -> tensor<1x1x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1xi8> to tensor<1x1x?xi8>
  %0 = call @kernel(%cast) : (tensor<1x1x?xi8>) -> tensor<1x1x?xi8>
  return %0 : tensor<1x1x?xi8>
}
