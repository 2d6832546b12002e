// invalid-ir  scf-for-loop-specialization on func.return
// 'func.return' op uses a value that has been erased
//
// The loop is put into both branches of an scf.if and erased, but its results
// are not replaced. A pass must leave valid IR.
//
// passes: --scf-for-loop-specialization
// target: rewrite
// signature: invalid-ir scf-for-loop-specialization

// XFAIL: *
// RUN: mlir-opt %s --scf-for-loop-specialization

func.func @kernel(%arg0: i32, %arg1: index) -> i32 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = affine.min affine_map<()[s0] -> (1, s0)>()[%arg1]
  %1 = scf.for %arg2 = %c0 to %0 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
    scf.yield %arg3 : i32
  }
  return %1 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1_i32, %c1) : (i32, index) -> i32
  return %0 : i32
}
