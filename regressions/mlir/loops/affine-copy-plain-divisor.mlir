// wrong-result  affine-data-copy-generate on arith.ceildivui
// introduces undefined behaviour: arith.ceildivui: depends on a value that is uninitialised
//
// A memref.load keeps the loop on the original buffer, yet the local one, which
// nothing has written, is copied over it. An element of that is then a divisor.
// A pass must not add undefined behaviour.
//
// passes: --affine-data-copy-generate=fast-mem-space=0
// target: rewrite
// signature: wrong-result affine-data-copy-generate on arith.ceildivui

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --affine-data-copy-generate=fast-mem-space=0 \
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

memref.global "private" constant @input : memref<2xi32> = dense<[1, 2]>

func.func @kernel(%arg0: index, %arg1: memref<2xi32>, %arg2: i32) {
  %c-1 = arith.constant -1 : index
  affine.for %arg3 = affine_map<()[s0, s1] -> (s0)>()[%c-1, %arg0] to affine_map<()[s0, s1] -> (s1)>()[%c-1, %arg0] {
    %c1 = arith.constant 1 : index
    %2 = memref.load %arg1[%c1] : memref<2xi32>
    affine.store %2, %arg1[%arg3 + 1] : memref<2xi32>
  }
  %c0 = arith.constant 0 : index
  %0 = affine.load %arg1[0] : memref<2xi32>
  %1 = arith.ceildivui %arg2, %0 : i32
  affine.store %1, %arg1[%c0 + 1] : memref<2xi32>
  return
}

func.func @main() -> memref<2xi32> {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<2xi32>
  %0 = memref.get_global @input : memref<2xi32>
  memref.copy %0, %alloc : memref<2xi32> to memref<2xi32>
  %c1_i32 = arith.constant 1 : i32
  call @kernel(%c1, %alloc, %c1_i32) : (index, memref<2xi32>, i32) -> ()
  return %alloc : memref<2xi32>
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
  %wants = arith.constant dense<[2, 1]> : tensor<2xi32>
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
