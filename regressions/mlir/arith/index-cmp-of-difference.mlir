// wrong-result  canonicalize / unnamed pattern on index.cmp
// result 0 differs: expected 1, got 0
//
// `x - y` compared with 0 becomes `x` compared with `y`, by any predicate,
// though `index.sub` wraps. As an unsigned number, 1 - 2 is at least 0, and 1
// is not at least 2. A pattern must keep the results. Reported as
// llvm-project#216042.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result unnamed pattern on index.cmp in canonicalize

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%x: index, %y: index) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = index.sub %x, %y
  %1 = index.cmp uge(%0, %c0)
  %2 = arith.extui %1 : i1 to i32
  return %2 : i32
}

func.func @main() -> i32 {
  %x = arith.constant 1 : index
  %y = arith.constant 2 : index
  %0 = call @kernel(%x, %y) : (index, index) -> i32
  return %0 : i32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %got = call @main() : () -> i32
  %want = arith.constant 1 : i32
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0: "
    vector.print %got : i32
  }
  vector.print str "all results compared\n"
  return
}
