// crash  transform-interpreter / loop_unroll_and_jam
// died of signal 6 (Aborted): LLVM ERROR: SmallVector unable to grow. Requested capacity (18446744073709551615) is larger than maximum value for size type (4294967295)
//
// The factor is capped at the trip count, which is 0, and a vector of one
// element fewer is allocated. A transform must not crash on valid IR. Fixed
// upstream by llvm-project#184620.
//
// passes: --transform-interpreter=entry-point=loop_unroll_and_jam
// target: rewrite
// signature: crash loop_unroll_and_jam

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll_and_jam \
// RUN:   --symbol-dce

func.func @kernel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg0 = %c0 to %c0 step %c1 {
    scf.for %arg1 = %c0 to %c1 step %c1 {
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll_and_jam(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:1, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.unroll_and_jam %op {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
