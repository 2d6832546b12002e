// invalid-ir  canonicalize on affine.for
// 'affine.for' op expected lower bound map to have at least one result
//
// In a loop with no trips, an inner bound loses all its results. A rewrite must
// leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir canonicalize on affine.for

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<2xi8>
  %view = memref.view %alloc[%c0][] : memref<2xi8> to memref<1x1xf16>
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to min affine_map<(d0) -> (3, d0)>(%arg0) {
      affine.for %arg2 = max affine_map<(d0) -> (0, d0)>(%arg1) to 1 {
        %cst = arith.constant 0.000000e+00 : f16
        affine.store %cst, %view[%arg0, %arg1] : memref<1x1xf16>
      }
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
