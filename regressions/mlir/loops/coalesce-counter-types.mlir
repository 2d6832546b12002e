// invalid-ir  affine-loop-coalescing on arith.muli
// 'arith.muli' op requires the same type for all operands and results
//
// The trip counts of loops whose counters have different types are multiplied
// without a cast. A pass must leave valid IR.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: invalid-ir affine-loop-coalescing on arith.muli
// symptom: invalid-ir loop_coalesce on arith.muli
// symptom: invalid-ir loop_coalesce on scf.for

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing

func.func @kernel() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1_i8 = arith.constant 1 : i8
  %c0_i8 = arith.constant 0 : i8
  %c2_i8 = arith.constant 2 : i8
  scf.for %arg0 = %c0_i32 to %c2_i32 step %c1_i32  : i32 {
    scf.for %arg1 = %c0_i8 to %c2_i8 step %c1_i8  : i8 {
    }
  }
  return %c1_i32 : i32
}

func.func @main() -> i32 {
  %0 = call @kernel() : () -> i32
  return %0 : i32
}
