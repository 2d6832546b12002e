// invalid-ir  affine-super-vectorize
// a value that has been erased is still used, by vector.transfer_write
//
// An index that is a constant inside the loop is used by the new transfer, and
// erased with the old loop. A pass must leave valid IR.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize

// XFAIL: *
// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2

memref.global "private" constant @input : memref<2x1xi32> = dense<1>

func.func @kernel(%arg0: memref<2x1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    %c0 = arith.constant 0 : index
    affine.store %arg1, %arg0[%arg2, %c0] : memref<2x1xi32>
  }
  return
}

func.func @main() -> memref<2x1xi32> {
  %alloc = memref.alloc() : memref<2x1xi32>
  %0 = memref.get_global @input : memref<2x1xi32>
  memref.copy %0, %alloc : memref<2x1xi32> to memref<2x1xi32>
  %c1_i32 = arith.constant 1 : i32
  call @kernel(%alloc, %c1_i32) : (memref<2x1xi32>, i32) -> ()
  return %alloc : memref<2x1xi32>
}
