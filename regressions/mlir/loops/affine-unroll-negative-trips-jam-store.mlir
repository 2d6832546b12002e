// wrong-result  transform-interpreter / loop_unroll_and_jam on affine.store
// introduces undefined behaviour: affine.store: [-2, 0] is out of the bounds [1, 1]
//
// The upper bound is below the lower one, so the loop has no trips. The cleanup
// loop starts below that bound, runs, and writes out of bounds. A transform
// must not add undefined behaviour. The store is to a view, so that it lands on
// an element that is checked.
//
// passes: --transform-interpreter=entry-point=loop_unroll_and_jam
// target: rewrite
// signature: wrong-result loop_unroll_and_jam on affine.store

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll_and_jam \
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

func.func @kernel(%arg0: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<3x1xi32>
  affine.store %c1_i32, %alloc[0, 0] : memref<3x1xi32>
  %view = memref.subview %alloc[2, 0] [1, 1] [1, 1] : memref<3x1xi32> to memref<1x1xi32, strided<[1, 1], offset: 2>>
  affine.for %arg1 = 0 to %arg0 {
    affine.for %arg2 = 0 to 1 {
      affine.store %c0_i32, %view[%arg1, %arg2] : memref<1x1xi32, strided<[1, 1], offset: 2>>
    }
  }
  %0 = affine.load %alloc[0, 0] : memref<3x1xi32>
  return %0 : i32
}

func.func @main() -> i32 {
  %c-1 = arith.constant -1 : index
  %0 = call @kernel(%c-1) : (index) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll_and_jam(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:1, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.unroll_and_jam %op {factor = 2} : !transform.any_op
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
  %wants = arith.constant dense<1> : tensor<i32>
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
