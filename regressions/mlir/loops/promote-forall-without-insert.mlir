// invalid-ir  transform-interpreter / loop_promote_if_one_iteration
// a value that has been erased is still used, by func.return
//
// An scf.forall with one iteration is erased, and the result that nothing is
// inserted into is not replaced. A transform must leave valid IR.
//
// passes: --transform-interpreter=entry-point=loop_promote_if_one_iteration
// target: rewrite
// signature: invalid-ir loop_promote_if_one_iteration

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=loop_promote_if_one_iteration \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi1>) -> tensor<1x1x1xi1> {
  %0 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %arg0) -> (tensor<1x1x1xi1>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<1x1x1xi1>
}

func.func @main() -> tensor<1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1xi1>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi1>) -> tensor<1x1x1xi1>
  return %0 : tensor<1x1x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_promote_if_one_iteration(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.forall", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.promote_if_one_iteration %op : !transform.any_op
    }
    transform.yield
  }
}
