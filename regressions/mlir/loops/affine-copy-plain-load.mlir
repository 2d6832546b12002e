// wrong-result  affine-data-copy-generate
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 2, got 1
//
// A memref.load keeps the loop on the original buffer, yet the local copy,
// which is stale, is written back over it. A pass must keep what the program
// stores.
//
// passes: --affine-data-copy-generate=fast-mem-space=0
// target: rewrite
// signature: wrong-result affine-data-copy-generate
// symptom: wrong-result affine-data-copy-generate on arith.ceildivui
// symptom: wrong-result affine-data-copy-generate on arith.floordivsi
// features: affine.load affine.store bufferization.materialize_in_destination elementwise memref.alloc memref.copy memref.expand_shape memref.load memref.store memref.subview scf.if tensor.generate tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --affine-data-copy-generate=fast-mem-space=0 \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32) -> memref<1x1xi32> {
  %alloc = memref.alloc() : memref<1x1xi32>
  %c0 = arith.constant 0 : index
  affine.store %arg0, %alloc[%c0, %c0] : memref<1x1xi32>
  affine.for %arg1 = 0 to 1 {
    %0 = affine.load %alloc[%c0, %arg1] : memref<1x1xi32>
    %1 = memref.load %alloc[%c0, %arg1] : memref<1x1xi32>
    %2 = arith.addi %1, %0 : i32
    affine.store %2, %alloc[%c0, %arg1] : memref<1x1xi32>
  }
  return %alloc : memref<1x1xi32>
}

func.func @main() -> memref<1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%c1_i32) : (i32) -> memref<1x1xi32>
  return %0 : memref<1x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<1x1xi32>)
  call @check0(%results#0) : (memref<1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<1x1xi32>) {
  %wants = arith.constant dense<2> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = memref.load %result[%i0, %i1] : memref<1x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
