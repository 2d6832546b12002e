// crash  int-range-optimizations
// died of signal 11 (Segmentation fault)
//
// Integer range analysis asks a loop for its bounds, and uses the answer even
// where there is none, as for an affine.for whose bound is not a constant. A
// pass must not crash on valid IR.
//
// passes: --int-range-optimizations
// target: rewrite
// signature: crash int-range-optimizations
// features: affine.apply affine.for affine.store bufferization.materialize_in_destination elementwise linalg.index memref.alloc tensor.extract tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --int-range-optimizations

func.func @kernel(%arg0: tensor<i32>, %arg1: index, %arg2: i32) {
  %alloc = memref.alloc() : memref<i32>
  affine.for %arg3 = 0 to %arg1 {
    affine.store %arg2, %alloc[] : memref<i32>
  }
  return
}

func.func @main() {
  %cst = arith.constant dense<4415> : tensor<i32>
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  call @kernel(%cst, %c1, %c1_i32) : (tensor<i32>, index, i32) -> ()
  return
}
