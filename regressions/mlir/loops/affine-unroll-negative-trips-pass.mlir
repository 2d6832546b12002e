// wrong-result  affine-loop-unroll
// result 0 differs: expected 1, got 0
//
// The upper bound is below the lower one at run time, so the loop has no trips.
// The cleanup loop starts below that bound, and runs.
//
// passes: --pass-pipeline='builtin.module(func.func(affine-loop-unroll))'
// target: rewrite
// signature: wrong-result affine-loop-unroll
// features: affine.for affine.store bufferization.materialize_in_destination memref.alloc

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(affine-loop-unroll),convert-elementwise-to-linalg,lower-affine,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<i32>, %arg1: index) -> memref<i32> {
  %alloc = memref.alloc() : memref<i32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<i32>, memref<i32>) -> ()
  affine.for %arg2 = 0 to %arg1 {
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %alloc[] : memref<i32>
  }
  return %alloc : memref<i32>
}

func.func @main() -> memref<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %c-1 = arith.constant -1 : index
  %0 = call @kernel(%cst, %c-1) : (tensor<i32>, index) -> memref<i32>
  return %0 : memref<i32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<i32>)
  call @check0(%results#0) : (memref<i32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<i32>) {
  %wants = arith.constant dense<1> : tensor<i32>
  %got = memref.load %result[] : memref<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
