// crash  affine-super-vectorize
// died of signal 11 (Segmentation fault)
//
// A vectorized reduction starts from the identity of its combiner. For `minui`
// on `index`, making that constant crashes. A pass must not crash on valid IR.
//
// passes: --affine-super-vectorize='virtual-vector-size=7 vectorize-reductions'
// target: rewrite
// signature: crash affine-super-vectorize

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --affine-super-vectorize='virtual-vector-size=7 vectorize-reductions'

func.func @kernel() -> index {
  %c-1 = arith.constant -1 : index
  %0 = affine.for %arg0 = 0 to 7 iter_args(%arg1 = %c-1) -> (index) {
    %1 = arith.minui %c-1, %arg1 : index
    affine.yield %1 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %0 = call @kernel() : () -> index
  return %0 : index
}
