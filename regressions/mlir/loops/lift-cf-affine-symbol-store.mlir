// invalid-ir  lift-cf-to-scf on affine.store
// 'affine.store' op operand cannot be used as a symbol
//
// A value at the top of a function is an affine symbol. The pass moves it into
// an scf.while, where it is none, and keeps its affine users. A pass must leave
// valid IR.
//
// passes: --convert-scf-to-cf --affine-raise-from-memref --lift-cf-to-scf
// target: rewrite
// signature: invalid-ir lift-cf-to-scf on affine.store

// XFAIL: *
// RUN: mlir-opt %s --convert-scf-to-cf --affine-raise-from-memref \
// RUN:   --lift-cf-to-scf

func.func @kernel(%arg0: i32) {
  %alloc = memref.alloc() : memref<1x1x1x1xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  scf.for %arg1 = %c0 to %c1 step %c1 {
    memref.store %arg0, %alloc[%arg1, %arg1, %arg1, %arg1] : memref<1x1x1x1xi32>
  }
  return
}

func.func @main() {
  %c1_i32 = arith.constant 1 : i32
  call @kernel(%c1_i32) : (i32) -> ()
  return
}
