// invalid-ir  affine-loop-coalescing on affine.delinearize_index
// 'affine.delinearize_index' op no basis element may be statically non-positive
//
// An inner loop with no trips becomes a basis element of 0, which the verifier
// rejects. Such a loop is valid, and a pass must leave valid IR.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: invalid-ir affine-loop-coalescing on affine.delinearize_index

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing

func.func @kernel(%arg0: index, %arg1: index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c-8 = arith.constant -8 : index
  scf.for %arg2 = %c-8 to %arg1 step %arg0 {
    scf.for %arg3 = %c0 to %c0 step %c1 {
    }
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  call @kernel(%c1, %c1_0) : (index, index) -> ()
  return
}
