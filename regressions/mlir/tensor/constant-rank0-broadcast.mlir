// crash  linalg-fuse-elementwise-ops / FoldConstantTranspose on linalg.broadcast
// died of signal 11 (Segmentation fault)
//
// A linalg op of rank 0 on a constant is folded as a transpose, which reads the
// first of no indices. A pass must not crash on valid IR.
//
// passes: --linalg-fuse-elementwise-ops
// target: rewrite
// signature: crash FoldConstantTranspose on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --linalg-fuse-elementwise-ops

func.func @kernel() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = tensor.empty() : tensor<i32>
  %broadcasted = linalg.broadcast ins(%cst : tensor<i32>) outs(%0 : tensor<i32>) dimensions = [] 
  return %broadcasted : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %0 = call @kernel() : () -> tensor<i32>
  return %0 : tensor<i32>
}
