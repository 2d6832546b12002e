// wrong-result  affine-loop-coalescing on affine.apply
// introduces undefined behaviour: affine.apply: an affine divisor is not positive
//
// Both loops end before they start, so neither has a trip. Their upper bounds
// are multiplied to 1, and the body runs. Coalescing must keep the trips.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: wrong-result affine-loop-coalescing on affine.apply
// symptom: wrong-result loop_coalesce on affine.apply

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%n: index, %m: index) -> i32 {
  %old = arith.constant 1 : i32
  %new = arith.constant 2 : i32
  %a = memref.alloc() : memref<i32>
  affine.store %old, %a[] : memref<i32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      affine.store %new, %a[] : memref<i32>
    }
  }
  %0 = affine.load %a[] : memref<i32>
  return %0 : i32
}

func.func @main() -> i32 {
  %n = arith.constant -1 : index
  %0 = call @kernel(%n, %n) : (index, index) -> i32
  return %0 : i32
}

// CHECK: 1
func.func @test() {
  %result = call @main() : () -> i32
  vector.print %result : i32
  return
}
