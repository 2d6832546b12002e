// invalid-ir  canonicalize / FoldReshapeWithSplat on tensor.expand_shape
// 'tensor.splat' op incorrect number of dynamic sizes, has 0, expected 1
//
// A tensor of rank 0 may be expanded into a type with dynamic sizes. The
// pattern makes a splat of that type, and gives it no sizes. A pass must turn
// valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir FoldReshapeWithSplat on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: f32) -> tensor<?xf32> {
  %splat = tensor.splat %arg0 : tensor<f32>
  %expanded = tensor.expand_shape %splat [] output_shape [1] : tensor<f32> into tensor<?xf32>
  return %expanded : tensor<?xf32>
}

func.func @main() -> tensor<?xf32> {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = call @kernel(%cst) : (f32) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
