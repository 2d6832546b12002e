// wrong-result  arith-emulate-wide-int
// result 0 differs: expected 0, got poison
//
// A wide left shift by 0 shifts the low half right by its whole width, which is
// poison, and ors that into the high half.
//
// passes: --arith-emulate-wide-int
// target: rewrite
// signature: wrong-result arith-emulate-wide-int

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --arith-emulate-wide-int --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel() -> i32 {
  %c2147483647_i64 = arith.constant 2147483647 : i64
  %c-2147483648_i64 = arith.constant -2147483648 : i64
  %c63_i64 = arith.constant 63 : i64
  %0 = arith.andi %c-2147483648_i64, %c63_i64 : i64
  %1 = arith.shli %c2147483647_i64, %0 : i64
  %c32_i64 = arith.constant 32 : i64
  %2 = arith.shrui %1, %c32_i64 : i64
  %3 = arith.trunci %2 : i64 to i32
  return %3 : i32
}

func.func @main() -> i32 {
  %0 = call @kernel() : () -> i32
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
  %wants = arith.constant dense<0> : tensor<i32>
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
