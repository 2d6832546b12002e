// wrong-result  transform-interpreter / loop_unroll_and_jam
// result 0 differs: expected 1, got 2
//
// The upper bound is below the lower one, so the loop has no trips. The cleanup
// loop starts below that bound, and runs.
//
// passes: --transform-interpreter=entry-point=loop_unroll_and_jam
// target: rewrite
// signature: wrong-result loop_unroll_and_jam
// symptom: wrong-result loop_unroll_and_jam on affine.load
// symptom: wrong-result loop_unroll_and_jam on affine.store
// symptom: wrong-result loop_unroll_and_jam on memref.load

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll_and_jam \
// RUN:   --symbol-dce --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%n: index) -> i32 {
  %old = arith.constant 1 : i32
  %new = arith.constant 2 : i32
  %a = memref.alloc() : memref<i32>
  affine.store %old, %a[] : memref<i32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 2 {
      affine.store %new, %a[] : memref<i32>
    }
  }
  %0 = affine.load %a[] : memref<i32>
  return %0 : i32
}

func.func @main() -> i32 {
  %n = arith.constant -1 : index
  %0 = call @kernel(%n) : (index) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll_and_jam(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_inner_op, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.unroll_and_jam %op {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}

// CHECK: 1
func.func @test() {
  %result = call @main() : () -> i32
  vector.print %result : i32
  return
}
