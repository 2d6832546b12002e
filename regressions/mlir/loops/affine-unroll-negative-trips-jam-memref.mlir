// wrong-result  transform-interpreter / loop_unroll_and_jam on memref.load
// introduces undefined behaviour: memref.load: [-2, 0] is out of the bounds [1, 1]
//
// A loop whose upper bound is below its lower bound does not run. After
// unrolling, its cleanup loop starts below the lower bound, and runs.
//
// passes: --transform-interpreter=entry-point=loop_unroll_and_jam
// target: rewrite
// signature: wrong-result loop_unroll_and_jam on memref.load

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=loop_unroll_and_jam \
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

func.func @kernel(%arg0: index, %arg1: index, %arg2: index) {
  %alloc = memref.alloc() : memref<1x1xi8>
  %alloc_0 = memref.alloc() : memref<1x1xi8>
  affine.for %arg3 = affine_map<()[s0, s1] -> (s0)>()[%arg1, %arg2] to affine_map<()[s0, s1] -> (s1)>()[%arg1, %arg2] {
    affine.for %arg4 = 0 to %arg0 {
      %0 = memref.load %alloc[%arg3, %arg4] : memref<1x1xi8>
      memref.store %0, %alloc_0[%arg3, %arg4] : memref<1x1xi8>
    }
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c-1 = arith.constant -1 : index
  call @kernel(%c1, %c0, %c-1) : (index, index, index) -> ()
  return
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
  call @main() : () -> ()
  vector.print str "all results compared\n"
  return
}
