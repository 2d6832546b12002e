// invalid-ir  affine-parallelize on affine.parallel
// 'affine.parallel' op result type cannot match reduction attribute
//
// A sum of indices becomes a reduction of affine.parallel, whose verifier takes
// only integers. A pass must leave valid IR.
//
// passes: --affine-parallelize=parallel-reductions
// target: rewrite
// signature: invalid-ir affine-parallelize on affine.parallel

// XFAIL: *
// RUN: mlir-opt %s --affine-parallelize=parallel-reductions

func.func @kernel(%arg0: index, %arg1: index) {
  %alloc = memref.alloc() : memref<1x1xindex>
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg1) -> (index) {
    %1 = arith.addi %arg3, %arg0 : index
    affine.yield %1 : index
  }
  affine.store %0, %alloc[%c0, %c0] : memref<1x1xindex>
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  call @kernel(%c1, %c1_0) : (index, index) -> ()
  return
}
