// crash  arith-int-range-narrowing
// died of signal 11 (Segmentation fault)
//
// Integer range analysis asks a loop for its bounds, and uses the answer even
// where there is none, as for an affine.for whose bound is not a constant. A
// pass must not crash on valid IR.
//
// passes: --arith-int-range-narrowing
// target: rewrite
// signature: crash arith-int-range-narrowing
// features: affine.for affine.store bufferization.materialize_in_destination compound-map convolution memref.alloc tensor.generate

// XFAIL: *
// RUN: mlir-opt %s --arith-int-range-narrowing

func.func @kernel() {
  %c1 = arith.constant 1 : index
  affine.for %arg0 = 0 to %c1 {
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
