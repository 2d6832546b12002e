// wrong-result  flatten-memref / MemRefRewritePattern on memref.load
// introduces undefined behaviour: memref.load: [-1] is out of the bounds [1]
//
// The flat view starts at the first element of the strided one, so a negative
// stride gives a negative index. The indices of a memref.load must be in
// bounds, and the checks of --generate-runtime-verification fail only after the
// pass.
//
// passes: --flatten-memref
// target: rewrite
// signature: wrong-result MemRefRewritePattern on memref.load

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref --generate-runtime-verification \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-index-to-llvm \
// RUN:   --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<2x1xi32>
  memref.store %c1_i32, %alloc[%c0, %c0] : memref<2x1xi32>
  %view = memref.subview %alloc[1, 0] [2, 1] [-1, 1] : memref<2x1xi32> to memref<2x1xi32, strided<[-1, 1], offset: 1>>
  %0 = memref.load %view[%i, %c0] : memref<2x1xi32, strided<[-1, 1], offset: 1>>
  return %0 : i32
}

func.func @main() -> i32 {
  %i = arith.constant 1 : index
  %0 = call @kernel(%i) : (index) -> i32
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
