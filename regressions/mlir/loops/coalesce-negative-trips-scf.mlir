// wrong-result  affine-loop-coalescing on affine.delinearize_index
// introduces undefined behaviour: affine.delinearize_index: the basis is not positive
//
// Both loops end before they start, so neither has a trip. Their trip counts
// are multiplied to 2, and the body runs. Coalescing must keep the trips.
// Reported as llvm-project#223231.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: wrong-result affine-loop-coalescing on affine.delinearize_index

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

func.func @kernel(%n: index, %m: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %old = arith.constant 1 : i32
  %new = arith.constant 2 : i32
  %a = memref.alloc() : memref<i32>
  memref.store %old, %a[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      memref.store %new, %a[] : memref<i32>
    }
  }
  %0 = memref.load %a[] : memref<i32>
  return %0 : i32
}

func.func @main() -> i32 {
  %n = arith.constant -2 : index
  %m = arith.constant -1 : index
  %0 = call @kernel(%n, %m) : (index, index) -> i32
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
