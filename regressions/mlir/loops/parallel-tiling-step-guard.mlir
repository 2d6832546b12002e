// wrong-result  scf-parallel-loop-tiling
// result 0 differs in 1 of 2 elements, first at [1, 0, 0]: expected 1, got 2
//
// With no-min-max-bounds, the guard multiplies the inner counter by the step,
// which it counts in already. So iterations that are in bounds are skipped.
//
// passes: --scf-parallel-loop-tiling='parallel-loop-tile-sizes=2,2 no-min-max-bounds'
// target: rewrite
// signature: wrong-result scf-parallel-loop-tiling
// symptom: wrong-result scf-parallel-loop-tiling on memref.subview
// features: out-of-bounds

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=2,2 no-min-max-bounds' \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x1x1xi32>, %arg1: i32) -> memref<2x1x1xi32> {
  %alloc = memref.alloc() : memref<2x1x1xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2x1x1xi32>, memref<2x1x1xi32>) -> ()
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2, %arg3, %arg4) = (%c0, %c0, %c0) to (%c4, %c1, %c1) step (%c3, %c1, %c1) {
    %0 = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%arg2)
    memref.store %arg1, %alloc[%0, %arg3, %arg4] : memref<2x1x1xi32>
    scf.reduce 
  }
  return %alloc : memref<2x1x1xi32>
}

func.func @main() -> memref<2x1x1xi32> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%cst, %c1_i32) : (tensor<2x1x1xi32>, i32) -> memref<2x1x1xi32>
  return %0 : memref<2x1x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2x1x1xi32>)
  call @check0(%results#0) : (memref<2x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2x1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<2x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<2x1x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x1xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
