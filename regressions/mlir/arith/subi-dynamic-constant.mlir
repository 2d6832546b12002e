// invalid-ir  canonicalize / SubISubILHSRHSLHS on arith.subi
// 'arith.constant' op has the type tensor<?xi32>, whose shape is not static
//
// (x - y) - x is rewritten with a constant zero of the dynamic type. A constant
// must have a static shape, and the parser rejects this one.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir SubISubILHSRHSLHS on arith.subi

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.subi %arg0, %arg0 : tensor<?xi32>
  %1 = arith.subi %0, %arg0 : tensor<?xi32>
  return %1 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cast = tensor.cast %cst : tensor<2xi32> to tensor<?xi32>
  %0 = call @kernel(%cast) : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
