// wrong-result  transform-interpreter / loop_unroll on affine.store
// introduces undefined behaviour: affine.store: [-2] is out of the bounds [1]
//
// The upper bound is below the lower one, so the loop has no trips. The cleanup
// loop starts below that bound, runs, and writes out of bounds. A transform
// must not add undefined behaviour. The store is to a view, so that it lands on
// an element that is checked.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: wrong-result loop_unroll on affine.store

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll \
// RUN:   --symbol-dce --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%n: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<3xi32>
  affine.store %c1_i32, %alloc[0] : memref<3xi32>
  %view = memref.subview %alloc[2] [1] [1] : memref<3xi32> to memref<1xi32, strided<[1], offset: 2>>
  affine.for %i = 0 to %n {
    affine.store %c0_i32, %view[%i] : memref<1xi32, strided<[1], offset: 2>>
  }
  %0 = affine.load %alloc[0] : memref<3xi32>
  return %0 : i32
}

func.func @main() -> i32 {
  %n = arith.constant -1 : index
  %0 = call @kernel(%n) : (index) -> i32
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
