// invalid-ir  transform-interpreter / loop_coalesce on affine.delinearize_index
// 'affine.delinearize_index' op no basis element may be statically non-positive
//
// An inner loop with no trips becomes a basis element of 0, which the verifier
// rejects. Such a loop is valid, and a transform must leave valid IR.
//
// passes: --transform-interpreter=entry-point=loop_coalesce
// target: rewrite
// signature: invalid-ir loop_coalesce on affine.delinearize_index

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_coalesce \
// RUN:   --symbol-dce

func.func @kernel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg0 = %c0 to %c1 step %c1 {
    scf.for %arg1 = %c0 to %c0 step %c1 {
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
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
