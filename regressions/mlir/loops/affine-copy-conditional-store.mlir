// wrong-result  affine-data-copy-generate
// result 0 differs in 1 of 2 elements, first at [1]: expected 2, got uninitialised
//
// A store under an affine.if writes only part of the local buffer. The buffer
// is not filled first, yet all of it is copied back. A pass must keep the
// elements that the program does not write.
//
// passes: --affine-data-copy-generate=fast-mem-space=0
// target: rewrite
// signature: wrong-result affine-data-copy-generate
// symptom: wrong-result affine-data-copy-generate on arith.divsi
// features: affine.for affine.if affine.store bufferization.materialize_in_destination memref.alloc

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --affine-data-copy-generate=fast-mem-space=0 \
// RUN:   --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xi32>, %arg1: index, %arg2: i32) -> memref<2xi32> {
  %alloc = memref.alloc() : memref<2xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2xi32>, memref<2xi32>) -> ()
  affine.for %arg3 = 0 to 2 {
    affine.if affine_set<(d0)[s0] : (d0 * 2 >= 0, d0 == 0)>(%arg3)[%arg1] {
      affine.store %arg2, %alloc[%arg3] : memref<2xi32>
    }
  }
  return %alloc : memref<2xi32>
}

func.func @main() -> memref<2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%cst, %c1, %c1_i32) : (tensor<2xi32>, index, i32) -> memref<2xi32>
  return %0 : memref<2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2xi32>)
  call @check0(%results#0) : (memref<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2xi32>) {
  %wants = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
