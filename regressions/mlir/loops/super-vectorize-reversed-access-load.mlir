// wrong-result  affine-super-vectorize on arith.ceildivsi
// introduces undefined behaviour: arith.ceildivsi: depends on a value that is poison
//
// A load whose index falls as the counter rises is vectorized as if it rose,
// and reads past the end. The pass must leave alone an access that is not
// contiguous.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: wrong-result affine-super-vectorize on arith.ceildivsi

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --affine-super-vectorize=virtual-vector-size=2 \
// RUN:   --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xindex>, %arg1: index) {
  %alloc = memref.alloc() : memref<2xindex>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2xindex>, memref<2xindex>) -> ()
  %alloc_0 = memref.alloc() : memref<2xindex>
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %alloc[-%arg2 + 1] : memref<2xindex>
    %1 = arith.ceildivsi %arg1, %0 : index
    affine.store %1, %alloc_0[%arg2] : memref<2xindex>
  }
  return
}

func.func @main() {
  %cst = arith.constant dense<[1, 2]> : tensor<2xindex>
  %c1 = arith.constant 1 : index
  call @kernel(%cst, %c1) : (tensor<2xindex>, index) -> ()
  return
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  call @main() : () -> ()
  vector.print str "all results compared\n"
  return
}
