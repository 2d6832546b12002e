// invalid-ir  affine-super-vectorize on vector.transfer_write
// 'vector.transfer_write' op should not have broadcast dimensions
//
// The loop has no trips, and so counts as parallel. Its store, whose indices do
// not depend on the counter, becomes a transfer_write with a broadcast
// dimension, which the verifier rejects. A pass must leave valid IR.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2

func.func @kernel() {
  %alloc = memref.alloc() : memref<1xi32>
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 0 {
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %alloc[%c0] : memref<1xi32>
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
