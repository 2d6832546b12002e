// wrong-result  affine-data-copy-generate on affine.store
// introduces undefined behaviour: affine.store: the buffer has been freed
//
// The local copy is written back at the end of the block, after a
// memref.dealloc of the original. As with a memref.load, the pass sees only
// affine accesses. A pass must not add undefined behaviour.
//
// passes: --affine-data-copy-generate
// target: rewrite
// signature: wrong-result affine-data-copy-generate on affine.store

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --affine-data-copy-generate \
// RUN:   --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" constant @input : memref<1xi32> = dense<1>

func.func @kernel(%arg0: memref<1xi32>, %arg1: i32) {
  affine.store %arg1, %arg0[0] : memref<1xi32>
  memref.dealloc %arg0 : memref<1xi32>
  return
}

func.func @main() {
  %alloc = memref.alloc() : memref<1xi32>
  %0 = memref.get_global @input : memref<1xi32>
  memref.copy %0, %alloc : memref<1xi32> to memref<1xi32>
  %c1_i32 = arith.constant 1 : i32
  call @kernel(%alloc, %c1_i32) : (memref<1xi32>, i32) -> ()
  return
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  call @main() : () -> ()
  vector.print str "all results compared\n"
  return
}
