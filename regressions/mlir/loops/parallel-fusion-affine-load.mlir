// wrong-result  scf-parallel-loop-fusion on memref.store
// introduces undefined behaviour: memref.store: races with another thread or iteration
//
// The second loop reads, by an affine.load, what another iteration of the first
// one stores. They are fused all the same, and the old value is read. Fusion
// must keep dependences.
//
// passes: --scf-parallel-loop-fusion
// target: rewrite
// signature: wrong-result scf-parallel-loop-fusion on memref.store

// XFAIL: *
// RUN: mlir-opt %s --scf-parallel-loop-fusion --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %old = arith.constant 1 : i32
  %new = arith.constant 2 : i32
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  memref.store %old, %a[%c1] : memref<2xi32>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    memref.store %new, %a[%i] : memref<2xi32>
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %0 = affine.load %a[1] : memref<2xi32>
    memref.store %0, %b[%i] : memref<2xi32>
  }
  %first = memref.load %b[%c0] : memref<2xi32>
  return %first : i32
}

// CHECK: 2
func.func @test() {
  %result = call @main() : () -> i32
  vector.print %result : i32
  return
}
