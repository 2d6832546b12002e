// wrong-result  transform-interpreter / loop_unroll on memref.load
// introduces undefined behaviour: memref.load: [2] is out of the bounds [2]
//
// The bounds of an unsigned loop are compared as signed, so no remainder loop
// is made. Two trips become three, and the last reads past the slice. Unrolling
// must keep the trips. Fixed upstream by llvm-project#189001.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: wrong-result loop_unroll on memref.load
// symptom: wrong-result loop_unroll on tensor.insert

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=loop_unroll --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" constant @input : memref<3xi8> = dense<[1, 2, 3]>

func.func @kernel(%arg0: memref<3xi8>) -> i8 {
  %slice = memref.subview %arg0[0] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1]>>
  %c1_i8 = arith.constant 1 : i8
  %c1_i32 = arith.constant 1 : i32
  %c2147483647_i32 = arith.constant 2147483647 : i32
  %c-2147483647_i32 = arith.constant -2147483647 : i32
  %0 = scf.for unsigned %arg1 = %c2147483647_i32 to %c-2147483647_i32 step %c1_i32 iter_args(%arg2 = %c1_i8) -> (i8)  : i32 {
    %1 = arith.index_castui %arg1 : i32 to index
    %2 = affine.apply affine_map<(d0) -> (d0 - 2147483647)>(%1)
    %loaded = memref.load %slice[%2] : memref<2xi8, strided<[1]>>
    scf.yield %loaded : i8
  }
  return %0 : i8
}

func.func @main() -> i8 {
  %input = memref.get_global @input : memref<3xi8>
  %0 = call @kernel(%input) : (memref<3xi8>) -> i8
  return %0 : i8
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.unroll %op {factor = 3} : !transform.any_op
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i8)
  call @check0(%results#0) : (i8) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i8) {
  %wants = arith.constant dense<2> : tensor<i8>
  %results = tensor.from_elements %result : tensor<i8>
  %got = tensor.extract %results[] : tensor<i8>
  %want = tensor.extract %wants[] : tensor<i8>
  %same = arith.cmpi eq, %got, %want : i8
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i8
  }
  return
}
