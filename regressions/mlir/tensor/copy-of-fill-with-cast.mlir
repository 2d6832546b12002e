// invalid-ir  canonicalize / FoldFillWithCopy on linalg.copy
// 'linalg.fill' op expected fill value type ('i32') to match output element type ('f32')
//
// A copy of a fill becomes a fill even when the copy converts, which
// linalg.fill cannot. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir FoldFillWithCopy on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<f32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty() : tensor<i32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<i32>) -> tensor<i32>
  %2 = tensor.empty() : tensor<f32>
  %3 = linalg.copy ins(%1 : tensor<i32>) outs(%2 : tensor<f32>) -> tensor<f32>
  return %3 : tensor<f32>
}

func.func @main() -> tensor<f32> {
  %0 = call @kernel() : () -> tensor<f32>
  return %0 : tensor<f32>
}
