// wrong-result  affine-parallelize on affine.store
// introduces undefined behaviour: affine.store: races with another thread or iteration
//
// The dependence analysis takes the accesses in the else branch of an affine.if
// to run where its condition holds, which is nowhere. So the loop is made
// parallel, though its first iteration reads what its second writes. A pass
// must not add a race.
//
// passes: --affine-parallelize
// target: rewrite
// signature: wrong-result affine-parallelize on affine.store

// XFAIL: *
// RUN: mlir-opt %s --affine-parallelize | FileCheck %s

// CHECK-LABEL: func.func @kernel
// CHECK-NOT: affine.parallel
func.func @kernel(%arg0: tensor<2x2x2xi32>) {
  %alloc = memref.alloc() : memref<2x2x2xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2x2x2xi32>, memref<2x2x2xi32>) -> ()
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 2 {
    affine.if affine_set<(d0, d1, d2) : (d0 - 3 >= 0)>(%c0, %c0, %arg1) {
    } else {
      %c1_i32 = arith.constant 1 : i32
      %0 = affine.load %alloc[%c0, %c0, 1] : memref<2x2x2xi32>
      %1 = arith.addi %c1_i32, %0 : i32
      affine.store %1, %alloc[%c0, %c0, %arg1] : memref<2x2x2xi32>
    }
  }
  return
}

func.func @main() {
  %cst = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  call @kernel(%cst) : (tensor<2x2x2xi32>) -> ()
  return
}
