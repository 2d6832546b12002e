// invalid-ir  transform-interpreter / loop_coalesce on affine.for
// 'affine.for' op operand cannot be used as a symbol
//
// The bound of a loop depends on an outer counter, which the coalesced loop
// then uses as a symbol. A transform must leave valid IR.
//
// passes: --transform-interpreter=entry-point=loop_coalesce
// target: rewrite
// signature: invalid-ir loop_coalesce on affine.for

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_coalesce \
// RUN:   --symbol-dce

func.func @kernel() {
  affine.for %arg0 = -1 to 1 {
    affine.for %arg1 = 0 to min affine_map<(d0) -> (1, (d0 + 1) mod 2)>(%arg0) {
      affine.for %arg2 = 0 to 1 {
      }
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
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:2, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 3} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      %new = transform.loop.coalesce %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
