// crash  affine-loop-fusion
// died of signal 11 (Segmentation fault)
//
// The pass crashes on two nests that read one buffer, and whose bounds are
// symbols. A pass must not crash on valid IR.
//
// passes: --affine-loop-fusion
// target: rewrite
// signature: crash affine-loop-fusion

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-fusion

func.func @kernel(%arg0: tensor<1x1x1xf16>, %arg1: index, %arg2: index) {
  %0 = bufferization.to_buffer %arg0 : tensor<1x1x1xf16> to memref<1x1x1xf16>
  %alloc = memref.alloc() : memref<1x1x1xf16>
  %alloc_0 = memref.alloc() : memref<1x1x1xf16>
  %c-1 = arith.constant -1 : index
  affine.for %arg3 = 0 to %arg1 {
    affine.for %arg4 = 0 to %arg2 {
      affine.for %arg5 = %c-1 to 1 step 3 {
        %1 = affine.load %0[((%arg5 + 1) floordiv 3 + %arg4) mod 2, %arg4, (%arg5 + 1) floordiv 3] : memref<1x1x1xf16>
        affine.store %1, %alloc[%arg3, %arg4, (%arg5 + 1) floordiv 3] : memref<1x1x1xf16>
      }
    }
  }
  affine.for %arg3 = 0 to %arg1 {
    %c0 = arith.constant 0 : index
    %1 = affine.load %0[%arg3, %c0, (%c0 + 1) floordiv 3] : memref<1x1x1xf16>
    affine.store %1, %alloc_0[%arg3, %c0, (%c0 + 1) floordiv 3] : memref<1x1x1xf16>
  }
  return
}

func.func @main() {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf16>
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  call @kernel(%cst, %c1, %c1_0) : (tensor<1x1x1xf16>, index, index) -> ()
  return
}
