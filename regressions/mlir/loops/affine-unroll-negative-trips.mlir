// wrong-result  transform-interpreter / loop_unroll
// result 0 differs: expected 56561, got 1
//
// The upper bound is below the lower one at run time, so the loop has no trips.
// The cleanup loop starts at a multiple of the factor below that bound, and
// runs.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: wrong-result loop_unroll
// symptom: wrong-result loop_unroll on affine.load
// symptom: wrong-result affine-loop-unroll
// symptom: wrong-result loop_unroll on affine.store
// symptom: wrong-result loop_unroll on tensor.extract
// symptom: wrong-result affine-loop-unroll on affine.load
// symptom: wrong-result affine-loop-unroll on tensor.extract
// symptom: wrong-result affine-loop-unroll on affine.store
// symptom: wrong-result affine-loop-unroll on memref.load
// features: affine.store bufferization.materialize_in_destination memref.alloc out-of-bounds

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index) -> i32 {
  %c56561_i32 = arith.constant 56561 : i32
  %0 = affine.for %arg1 = 0 to %arg0 iter_args(%arg2 = %c56561_i32) -> (i32) {
    %c1_i32 = arith.constant 1 : i32
    affine.yield %c1_i32 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c-1 = arith.constant -1 : index
  %0 = call @kernel(%c-1) : (index) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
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
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<56561> : tensor<i32>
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
