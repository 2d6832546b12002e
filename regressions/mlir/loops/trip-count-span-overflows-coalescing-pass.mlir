// wrong-result  affine-loop-coalescing
// result 0 differs: expected 1073741825, got 1
//
// The bounds of the inner loop are further apart than i32 can hold, and the
// coalesced loop loses its trips. scf.for runs while its counter is below the
// upper bound, and this counter never overflows.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: wrong-result affine-loop-coalescing

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1073741824_i32 = arith.constant 1073741824 : i32
  %c-1610612736_i32 = arith.constant -1610612736 : i32
  %c1610612736_i32 = arith.constant 1610612736 : i32
  %0 = scf.for %arg1 = %c0_i32 to %c2_i32 step %c1_i32 iter_args(%arg2 = %c1_i32) -> (i32)  : i32 {
    %1 = scf.for %arg3 = %c-1610612736_i32 to %c1610612736_i32 step %c1073741824_i32 iter_args(%arg4 = %arg2) -> (i32)  : i32 {
      scf.yield %arg0 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1073741825_i32 = arith.constant 1073741825 : i32
  %0 = call @kernel(%c1073741825_i32) : (i32) -> i32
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
  %wants = arith.constant dense<1073741825> : tensor<i32>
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
