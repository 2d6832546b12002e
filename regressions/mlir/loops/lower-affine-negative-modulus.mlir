// crash  lower-affine / AffineApplyLowering on affine.apply
// died of signal 11 (Segmentation fault)
//
// A pass may decline valid IR, but must not crash. The modulus is negative only in
// a loop that never runs. The expansion gives a null value for it, which the
// pattern goes on to use.
//
// passes: --affine-loop-coalescing --convert-linalg-to-parallel-loops
// target: cpu
// signature: crash AffineApplyLowering on affine.apply

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing \
// RUN:   --convert-linalg-to-parallel-loops --convert-elementwise-to-linalg \
// RUN:   --lower-affine

func.func @kernel() {
  %alloca = memref.alloca() : memref<1x1x2xf32>
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to -1 {
        %cst = arith.constant 0.000000e+00 : f32
        affine.store %cst, %alloca[%c0, %arg0, %arg1] : memref<1x1x2xf32>
      }
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
