// wrong-result  affine-loop-unroll on affine.load
// introduces undefined behaviour: affine.load: [-4] is out of the bounds [1]
//
// The upper bound is below the lower one, so the loop has no trips. The cleanup
// loop starts below that bound, runs, and reads out of bounds. A pass must not
// add undefined behaviour.
//
// passes: --pass-pipeline='builtin.module(func.func(affine-loop-unroll))'
// target: rewrite
// signature: wrong-result affine-loop-unroll on affine.load

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(affine-loop-unroll),convert-elementwise-to-linalg,lower-affine,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = affine.for %arg1 = 0 to %arg0 iter_args(%arg2 = %c1_i32) -> (i32) {
    %alloc = memref.alloc() : memref<1xi32>
    %1 = affine.load %alloc[%arg1] : memref<1xi32>
    %c0_i32 = arith.constant 0 : i32
    affine.yield %c0_i32 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c-1 = arith.constant -1 : index
  %0 = call @kernel(%c-1) : (index) -> i32
  return %0 : i32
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
