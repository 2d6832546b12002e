// wrong-result  scf-parallel-loop-tiling on memref.load
// introduces undefined behaviour: memref.load: [2] is out of the bounds [1]
//
// With no-min-max-bounds, the guard of a tile compares as unsigned. A position
// of 0 is then below an upper bound of -1, so an iteration past the end runs,
// and reads out of bounds. Tiling must keep the iterations. The load is from a
// view, so that what it finds is known.
//
// passes: --scf-parallel-loop-tiling='parallel-loop-tile-sizes=3 no-min-max-bounds'
// target: rewrite
// signature: wrong-result scf-parallel-loop-tiling on memref.load
// symptom: wrong-result scf-parallel-loop-tiling on memref.store
// features: out-of-bounds

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=3 no-min-max-bounds' \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%from: index, %to: index) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %in = memref.alloc() : memref<3xi32>
  %out = memref.alloc() : memref<3xi32>
  linalg.fill ins(%c0_i32 : i32) outs(%in : memref<3xi32>)
  linalg.fill ins(%c1_i32 : i32) outs(%out : memref<3xi32>)
  %view = memref.subview %in[0] [1] [1] : memref<3xi32> to memref<1xi32, strided<[1]>>
  scf.parallel (%i) = (%from) to (%to) step (%c1) {
    %1 = arith.addi %i, %c2 : index
    %2 = memref.load %view[%1] : memref<1xi32, strided<[1]>>
    memref.store %2, %out[%1] : memref<3xi32>
    scf.reduce
  }
  %0 = memref.load %out[%c2] : memref<3xi32>
  return %0 : i32
}

func.func @main() -> i32 {
  %from = arith.constant -2 : index
  %to = arith.constant -1 : index
  %0 = call @kernel(%from, %to) : (index, index) -> i32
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
