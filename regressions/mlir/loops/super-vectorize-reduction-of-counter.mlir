// crash  affine-super-vectorize
// died of signal 11 (Segmentation fault)
//
// The loop sums its own counter, and the pass crashes in the verifier of the
// vector.reduction that it leaves. A pass must not crash on valid IR.
//
// passes: --affine-super-vectorize='virtual-vector-size=7 vectorize-reductions'
// target: rewrite
// signature: crash affine-super-vectorize

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --affine-super-vectorize='virtual-vector-size=7 vectorize-reductions'

func.func @kernel() -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg0 = 0 to 7 iter_args(%arg1 = %c0) -> (index) {
    %1 = arith.addi %arg0, %arg1 : index
    affine.yield %1 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %0 = call @kernel() : () -> index
  return %0 : index
}
