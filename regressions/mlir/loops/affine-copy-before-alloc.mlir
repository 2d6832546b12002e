// invalid-ir  affine-data-copy-generate
// operand #0 does not dominate this use
//
// The copy into the local buffer is placed ahead of the alloc that it reads. A
// pass must leave valid IR.
//
// passes: --affine-data-copy-generate
// target: rewrite
// signature: invalid-ir affine-data-copy-generate
// features: affine.load affine.store bufferization.to_buffer elementwise memref.alloc memref.atomic_rmw memref.collapse_shape memref.expand_shape memref.store

// XFAIL: *
// RUN: mlir-opt %s --affine-data-copy-generate

func.func @kernel(%arg0: f32) -> f32 {
  %alloc = memref.alloc() : memref<1x1xf32>
  affine.store %arg0, %alloc[0, 0] : memref<1x1xf32>
  %alloc_0 = memref.alloc() : memref<1x1xf32>
  %0 = affine.load %alloc_0[0, 0] : memref<1x1xf32>
  return %0 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = call @kernel(%cst) : (f32) -> f32
  return %0 : f32
}
