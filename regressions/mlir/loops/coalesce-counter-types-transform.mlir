// invalid-ir  transform-interpreter / loop_coalesce on arith.muli
// 'arith.muli' op requires the same type for all operands and results
//
// The trip counts of loops whose counters have different types are multiplied
// without a cast. A transform must leave valid IR.
//
// passes: --transform-interpreter=entry-point=loop_coalesce
// target: rewrite
// signature: invalid-ir loop_coalesce on arith.muli

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_coalesce \
// RUN:   --symbol-dce

func.func @kernel() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1_i64 = arith.constant 1 : i64
  %c0_i64 = arith.constant 0 : i64
  %c2_i64 = arith.constant 2 : i64
  %c-1_i32 = arith.constant -1 : i32
  scf.for %arg0 = %c0_i64 to %c2_i64 step %c1_i64  : i64 {
    scf.for %arg1 = %c-1_i32 to %c1_i32 step %c1_i32  : i32 {
    }
  }
  return %c1_i32 : i32
}

func.func @main() -> i32 {
  %0 = call @kernel() : () -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_coalesce(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:1, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      %new = transform.loop.coalesce %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
