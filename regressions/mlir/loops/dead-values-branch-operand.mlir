// invalid-ir  remove-dead-values
// branch has 2 operands for successor #0, but target block has 1
//
// A dead block argument is erased, but a branch still passes it a value that is
// live elsewhere. A pass must leave valid IR. Reported as llvm-project#217015.
//
// passes: --remove-dead-values
// target: rewrite
// signature: invalid-ir remove-dead-values
// features: bufferization.materialize_in_destination memref.alloc memref.store scf.for

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel(%arg0: i32, %arg1: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  cf.br ^bb1(%arg0, %arg1 : i32, i32)
^bb1(%count: i32, %dead: i32):
  %next = arith.shrui %count, %c1_i32 : i32
  %again = arith.cmpi ugt, %next, %c1_i32 : i32
  cf.cond_br %again, ^bb1(%next, %dead : i32, i32), ^bb2
^bb2:
  return %arg1 : i32
}

func.func @main() -> i32 {
  %c4_i32 = arith.constant 4 : i32
  %0 = call @kernel(%c4_i32, %c4_i32) : (i32, i32) -> i32
  return %0 : i32
}
