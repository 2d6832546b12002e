// invalid-ir  transform-interpreter / loop_coalesce on scf.for
// 'scf.for' op failed to verify that all of {lowerBound, upperBound, step} have same type
//
// Loops that count in i32 and i64 become one whose bounds differ in type. A
// transform must leave valid IR.
//
// passes: --scf-for-loop-peeling --transform-interpreter=entry-point=loop_coalesce
// target: rewrite
// signature: invalid-ir loop_coalesce on scf.for

// XFAIL: *
// RUN: mlir-opt %s --scf-for-loop-peeling \
// RUN:   --transform-interpreter=entry-point=loop_coalesce --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %c2_i32 = arith.constant 2 : i32
  %c-2_i32 = arith.constant -2 : i32
  %c1_i32 = arith.constant 1 : i32
  %c1_i64 = arith.constant 1 : i64
  %c0_i64 = arith.constant 0 : i64
  %c2_i64 = arith.constant 2 : i64
  %0 = scf.for %arg1 = %c-2_i32 to %c1_i32 step %c2_i32 iter_args(%arg2 = %arg0) -> (tensor<1x1x1xi32>)  : i32 {
    %1 = scf.for %arg3 = %c0_i64 to %c2_i64 step %c1_i64 iter_args(%arg4 = %arg2) -> (tensor<1x1x1xi32>)  : i64 {
      scf.yield %arg4 : tensor<1x1x1xi32>
    }
    scf.yield %1 : tensor<1x1x1xi32>
  }
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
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
