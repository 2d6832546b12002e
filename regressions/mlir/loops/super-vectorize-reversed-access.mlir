// wrong-result  affine-super-vectorize
// result 0 differs in 1 of 2 elements, first at [0]: expected 1, got uninitialised
//
// A store whose index falls as the counter rises is vectorized as if it rose.
// The pass must leave alone an access that is not contiguous.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: wrong-result affine-super-vectorize

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --affine-super-vectorize=virtual-vector-size=2 \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: index) -> memref<2xindex> {
  %alloc = memref.alloc() : memref<2xindex>
  affine.for %arg1 = 0 to 2 {
    affine.store %arg0, %alloc[-%arg1 + 1] : memref<2xindex>
  }
  return %alloc : memref<2xindex>
}

func.func @main() -> memref<2xindex> {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> memref<2xindex>
  return %0 : memref<2xindex>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2xindex>)
  call @check0(%results#0) : (memref<2xindex>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2xindex>) {
  %wants = arith.constant dense<1> : tensor<2xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<2xindex>
    %want = tensor.extract %wants[%i0] : tensor<2xindex>
    %same = arith.cmpi eq, %got, %want : index
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : index
    }
  }
  return
}
