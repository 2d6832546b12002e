// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.shli
// result 0 differs: expected 0, got poison
//
// A shift is narrowed to a type whose width its amount reaches. That is poison,
// and the wide shift was not.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.shli

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --arith-int-range-narrowing=int-bitwidths-supported=8,16,32 \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel() -> i64 {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.extsi %c0_i32 : i32 to i64
  %c32_i64 = arith.constant 32 : i64
  %1 = arith.shli %0, %c32_i64 : i64
  return %1 : i64
}

func.func @main() -> i64 {
  %0 = call @kernel() : () -> i64
  return %0 : i64
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i64)
  call @check0(%results#0) : (i64) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i64) {
  %wants = arith.constant dense<0> : tensor<i64>
  %results = tensor.from_elements %result : tensor<i64>
  %got = tensor.extract %results[] : tensor<i64>
  %want = tensor.extract %wants[] : tensor<i64>
  %same = arith.cmpi eq, %got, %want : i64
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i64
  }
  return
}
