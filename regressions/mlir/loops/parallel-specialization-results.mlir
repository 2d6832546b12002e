// invalid-ir  scf-parallel-loop-specialization on func.return
// 'func.return' op uses a value that has been erased
//
// The loop is put into both branches of an scf.if and erased, but its results
// are not replaced. A pass must leave valid IR.
//
// passes: --scf-parallel-loop-specialization
// target: rewrite
// signature: invalid-ir scf-parallel-loop-specialization
// features: affine.min negative-bound scf.parallel

// XFAIL: *
// RUN: mlir-opt %s --scf-parallel-loop-specialization

func.func @kernel(%arg0: index, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %0 = affine.min affine_map<()[s0] -> (3, s0)>()[%arg0]
  %1:2 = scf.parallel (%arg5) = (%c1) to (%0) step (%c1) init (%c1_i32, %c1_i32) -> (i32, i32) {
    scf.reduce(%arg4, %arg3 : i32, i32) {
    ^bb0(%arg6: i32, %arg7: i32):
      scf.reduce.return %arg2 : i32
    }, {
    ^bb0(%arg6: i32, %arg7: i32):
      scf.reduce.return %arg1 : i32
    }
  }
  return %1#0 : i32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %c1_i32_0 = arith.constant 1 : i32
  %c1_i32_1 = arith.constant 1 : i32
  %c1_i32_2 = arith.constant 1 : i32
  %0 = call @kernel(%c1, %c1_i32, %c1_i32_0, %c1_i32_1, %c1_i32_2) : (index, i32, i32, i32, i32) -> i32
  return %0 : i32
}
