// invalid-ir  transform-interpreter / loop_peel on affine.apply
// 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
//
// The bounds of a loop that counts in i32 become operands of an affine.apply,
// which takes only indices. A transform must decline, or leave valid IR.
//
// passes: --transform-interpreter=entry-point=loop_peel
// target: rewrite
// signature: invalid-ir loop_peel on affine.apply

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_peel --symbol-dce

func.func @kernel(%arg0: i32, %arg1: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  scf.for %arg2 = %arg0 to %arg1 step %c1_i32  : i32 {
  }
  return %c1_i32 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1_i32_0 = arith.constant 1 : i32
  %0 = call @kernel(%c1_i32, %c1_i32_0) : (i32, i32) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_peel(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.op<"scf.for">
      %new:2 = transform.loop.peel %op {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
