// crash  arith-unsigned-when-equivalent
// died of signal 6 (Aborted): free(): invalid pointer
//
// Integer range analysis asks a loop for its bounds, and uses the answer even
// where there is none, as for an affine.for whose bound is not a constant. A
// pass must not crash on valid IR.
//
// passes: --arith-unsigned-when-equivalent
// target: rewrite
// signature: crash arith-unsigned-when-equivalent
// features: affine.for affine.load affine.store bufferization.materialize_in_destination bufferization.to_tensor elementwise memref.alloc memref.alloca memref.copy memref.get_global memref.global memref.load scf.if scf.while

// XFAIL: *
// RUN: mlir-opt %s --arith-unsigned-when-equivalent

func.func @kernel(%arg0: index) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  affine.for %arg1 = %arg0 to 0 {
  }
  return %c1_i32 : i32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> i32
  return %0 : i32
}
