// invalid-ir  remove-dead-values on scf.condition
// 'scf.condition' op uses a value that has been erased
//
// A value that an scf.condition passes on is erased, in a loop that never runs.
// A pass must leave valid IR.
//
// passes: --scf-for-to-while --remove-dead-values=canonicalize=false
// target: rewrite
// signature: invalid-ir remove-dead-values
// features: affine.for affine.store

// XFAIL: *
// RUN: mlir-opt %s --scf-for-to-while --remove-dead-values=canonicalize=false

func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  scf.for %arg0 = %c0 to %c0 step %c1 {
    scf.for %arg1 = %c0 to %c1 step %c1 {
      %c0_i32 = arith.constant 0 : i32
      memref.store %c0_i32, %alloc[%arg0, %c0, %arg1] : memref<1x1x1xi32>
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
