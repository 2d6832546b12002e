// wrong-result  transform-interpreter / loop_coalesce
// result 0 differs: expected 1073741825, got 1
//
// The distance between the bounds of the inner loop does not fit in an i32,
// though no value of its counter overflows. Its three trips are lost.
//
// passes: --transform-interpreter=entry-point=loop_coalesce
// target: rewrite
// signature: wrong-result loop_coalesce

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_coalesce \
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

func.func @kernel(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c-1_i32 = arith.constant -1 : i32
  %c1073741824_i32 = arith.constant 1073741824 : i32
  %c-1610612736_i32 = arith.constant -1610612736 : i32
  %c1610612736_i32 = arith.constant 1610612736 : i32
  %0 = scf.for %arg3 = %c-1_i32 to %arg1 step %arg0 iter_args(%arg4 = %c1_i32) -> (i32)  : i32 {
    %1 = scf.for %arg5 = %c-1610612736_i32 to %c1610612736_i32 step %c1073741824_i32 iter_args(%arg6 = %arg4) -> (i32)  : i32 {
      scf.yield %arg2 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1_i32_0 = arith.constant 1 : i32
  %c1073741825_i32 = arith.constant 1073741825 : i32
  %0 = call @kernel(%c1_i32, %c1_i32_0, %c1073741825_i32) : (i32, i32, i32) -> i32
  return %0 : i32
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

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<1073741825> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
