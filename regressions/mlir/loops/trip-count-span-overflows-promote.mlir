// wrong-result  transform-interpreter / loop_promote_if_one_iteration
// result 0 differs: expected -1610612735, got 1
//
// The distance between the bounds of this loop does not fit in an i32, though
// no value of its counter overflows. Its three trips are lost, where only a
// loop with one trip may be changed.
//
// passes: --transform-interpreter=entry-point=loop_promote_if_one_iteration
// target: rewrite
// signature: wrong-result loop_promote_if_one_iteration

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=loop_promote_if_one_iteration \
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

func.func @kernel(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1073741824_i32 = arith.constant 1073741824 : i32
  %c-1610612736_i32 = arith.constant -1610612736 : i32
  %c1610612736_i32 = arith.constant 1610612736 : i32
  %0 = scf.for %arg1 = %c-1610612736_i32 to %c1610612736_i32 step %c1073741824_i32 iter_args(%arg2 = %c1_i32) -> (i32)  : i32 {
    scf.yield %arg0 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c-1610612735_i32 = arith.constant -1610612735 : i32
  %0 = call @kernel(%c-1610612735_i32) : (i32) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_promote_if_one_iteration(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.promote_if_one_iteration %op : !transform.any_op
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
  %wants = arith.constant dense<-1610612735> : tensor<i32>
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
