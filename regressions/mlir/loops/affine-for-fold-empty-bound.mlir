// invalid-ir  canonicalize / fold on affine.for
// 'affine.for' op expected upper bound map to have at least one result
//
// In a loop with no trips, each result of an inner bound is taken to be no less
// than another, and all are dropped. A fold must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on affine.for
// symptom: invalid-ir canonicalization on affine.for
// symptom: invalid-ir affine-simplify-structures on affine.for

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  affine.for %arg0 = 1 to 0 {
    affine.for %arg1 = 0 to min affine_map<(d0) -> (1, d0)>(%arg0) {
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      affine.store %c0_i32, %alloc[%arg0 - 1, %arg1, %c0] : memref<1x1x1xi32>
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
