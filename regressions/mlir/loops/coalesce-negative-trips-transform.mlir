// wrong-result  transform-interpreter / loop_coalesce on affine.delinearize_index
// introduces undefined behaviour: affine.delinearize_index: the basis is not positive
//
// Two loops whose upper bounds are below their lower bounds do not run. The
// product of their negative trip counts is positive, so the coalesced loop
// runs.
//
// passes: --transform-interpreter=entry-point=loop_coalesce
// target: rewrite
// signature: wrong-result loop_coalesce on affine.delinearize_index

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: index, %arg1: index, %arg2: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg3 = %c0 to %arg1 step %arg0 {
    scf.for %arg4 = %c0 to %arg2 step %c1 {
    }
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %c-2 = arith.constant -2 : index
  call @kernel(%c1, %c-1, %c-2) : (index, index, index) -> ()
  return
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
