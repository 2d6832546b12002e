// wrong-result  transform-interpreter / loop_unroll on affine.load
// introduces undefined behaviour: affine.load: [-2] is out of the bounds [1]
//
// The upper bound is below the lower one, so the loop has no trips. The cleanup
// loop starts below that bound, runs, and reads out of bounds.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: wrong-result loop_unroll on affine.load

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=loop_unroll \
// RUN:   --symbol-dce --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32, %arg1: index) -> i32 {
  %0 = affine.for %arg2 = 0 to %arg1 iter_args(%arg3 = %arg0) -> (i32) {
    %alloc = memref.alloc() : memref<1xi32>
    %subview = memref.subview %alloc[0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1]>>
    %1 = affine.load %subview[%arg2] : memref<1xi32, strided<[1]>>
    affine.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c-1 = arith.constant -1 : index
  %0 = call @kernel(%c1_i32, %c-1) : (i32, index) -> i32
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
