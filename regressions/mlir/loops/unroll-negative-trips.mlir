// wrong-result  transform-interpreter / loop_unroll
// result 0 differs: expected 1, got 0
//
// The upper bound is below the lower one, so the loop has no trips. Their
// difference is divided as unsigned, and the remainder loop starts below the
// upper bound, and runs. Unrolling must keep the trips.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: wrong-result loop_unroll
// symptom: wrong-result loop_unroll on memref.store
// symptom: wrong-result loop_unroll on tensor.extract_slice
// features: scf.for scf.while

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%from: index, %to: index) -> i32 {
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %i = %from to %to step %c2 iter_args(%old = %c1_i32) -> (i32) {
    %new = arith.muli %old, %c0_i32 : i32
    scf.yield %new : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %from = arith.constant 5 : index
  %to = arith.constant 3 : index
  %0 = call @kernel(%from, %to) : (index, index) -> i32
  return %0 : i32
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

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %got = call @main() : () -> i32
  %want = arith.constant 1 : i32
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0: "
    vector.print %got : i32
  }
  vector.print str "all results compared\n"
  return
}
