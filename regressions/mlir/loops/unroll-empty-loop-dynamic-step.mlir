// crash  transform-interpreter / loop_unroll
// died of signal 6 (Aborted)
//
// The bounds are equal, so the loop is known to have no trips. Unrolling then
// takes its step to be a constant too, and aborts. A transform must not crash
// on valid IR.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: crash loop_unroll
// features: memref.alloc memref.store

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll \
// RUN:   --symbol-dce

func.func @kernel(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg1 = %c0 to %c0 step %arg0 iter_args(%arg2 = %c0) -> (index) {
    %c1 = arith.constant 1 : index
    scf.yield %c1 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> index
  return %0 : index
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.unroll %op {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
