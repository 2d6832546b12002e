// wrong-result  affine-loop-unroll
// result 0 differs: expected 6, got 2
//
// Two carried values start from one SSA value. The cleanup loop then takes the
// wrong result of the unrolled loop for one of them.
//
// passes: --pass-pipeline='builtin.module(func.func(affine-loop-unroll))'
// target: rewrite
// signature: wrong-result affine-loop-unroll

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(affine-loop-unroll),convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32, %arg1: i32) -> i32 {
  %0:2 = affine.for %arg2 = 0 to 5 iter_args(%arg3 = %arg0, %arg4 = %arg0) -> (i32, i32) {
    %1 = arith.addi %arg3, %arg1 : i32
    affine.yield %1, %arg4 : i32, i32
  }
  return %0#0 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1_i32_0 = arith.constant 1 : i32
  %0 = call @kernel(%c1_i32, %c1_i32_0) : (i32, i32) -> i32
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
  %wants = arith.constant dense<6> : tensor<i32>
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
