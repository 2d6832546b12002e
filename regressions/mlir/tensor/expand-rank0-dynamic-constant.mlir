// invalid-ir  canonicalize / fold on tensor.expand_shape
// 'arith.constant' op has the type tensor<1x?xf32>, whose shape is not static
//
// A tensor of rank 0 may be expanded into a type with dynamic sizes, and the
// fold reshapes the constant to that type. A fold must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN: | mlir-opt

func.func @kernel() -> tensor<1x?xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<f32>
  %expanded = tensor.expand_shape %cst [] output_shape [1, 1] : tensor<f32> into tensor<1x?xf32>
  return %expanded : tensor<1x?xf32>
}

func.func @main() -> tensor<1x?xf32> {
  %0 = call @kernel() : () -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}
