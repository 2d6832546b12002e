// wrong-result  affine-loop-unroll on tensor.extract
// introduces undefined behaviour: tensor.extract: [-3, -3] is out of the bounds [1, 1]
//
// The upper bound is below the lower one, so the loop has no trips. The cleanup
// loop starts below that bound, runs, and reads out of bounds.
//
// passes: --pass-pipeline='builtin.module(func.func(affine-loop-unroll))'
// target: rewrite
// signature: wrong-result affine-loop-unroll on tensor.extract

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(affine-loop-unroll),convert-elementwise-to-linalg,lower-affine,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index, %arg1: tensor<1x1xi32>) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = affine.for %arg2 = %arg0 to -1 iter_args(%arg3 = %c1_i32) -> (i32) {
    %extracted = tensor.extract %arg1[%arg2, %arg2] : tensor<1x1xi32>
    affine.yield %extracted : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%c1, %cst) : (index, tensor<1x1xi32>) -> i32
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
