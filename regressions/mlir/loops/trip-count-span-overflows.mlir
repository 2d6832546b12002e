// wrong-result  canonicalize / SimplifyTrivialLoops on scf.for
// result 0 differs: expected -1431655764, got 1
//
// The distance between the bounds of this i32 loop does not fit in an i32,
// though no value of its counter overflows. It has two trips, and is removed as
// if it had none.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result SimplifyTrivialLoops on scf.for
// symptom: wrong-result loop_promote_if_one_iteration
// symptom: wrong-result loop_coalesce
// symptom: wrong-result affine-loop-coalescing
// symptom: wrong-result loop_coalesce on memref.load
// symptom: wrong-result loop_coalesce on tensor.insert
// symptom: wrong-result affine-loop-coalescing on tensor.extract
// features: out-of-bounds scf.for

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1431655765_i32 = arith.constant 1431655765 : i32
  %c-1431655765_i32 = arith.constant -1431655765 : i32
  %0 = scf.for %arg1 = %c-1431655765_i32 to %c1431655765_i32 step %c1431655765_i32 iter_args(%arg2 = %c1_i32) -> (i32)  : i32 {
    scf.yield %arg0 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c-1431655764_i32 = arith.constant -1431655764 : i32
  %0 = call @kernel(%c-1431655764_i32) : (i32) -> i32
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
  %wants = arith.constant dense<-1431655764> : tensor<i32>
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
