// wrong-result  affine-loop-fusion
// result 0 differs in 3 of 4 elements, first at [0, 0, 0]: expected 2, got 3
//
// Fusion must keep each dependence. A producer is recomputed inside a consumer
// that overwrites the producer's input.
//
// passes: --affine-loop-fusion
// target: rewrite
// signature: wrong-result affine-loop-fusion
// features: elementwise tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-fusion --convert-elementwise-to-linalg \
// RUN:   --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2x2xi32>) -> memref<1x2x2xi32> {
  %alloc = memref.alloc() : memref<16xi8>
  %c0 = arith.constant 0 : index
  %view = memref.view %alloc[%c0][] : memref<16xi8> to memref<1x2x2xi32>
  bufferization.materialize_in_destination %arg0 in writable %view : (tensor<1x2x2xi32>, memref<1x2x2xi32>) -> ()
  %alloc_0 = memref.alloc() : memref<1x2x2xi32>
  %c1_i32 = arith.constant 1 : i32
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %view[%c0, %arg1, %arg2] : memref<1x2x2xi32>
      %1 = arith.addi %0, %c1_i32 : i32
      affine.store %1, %alloc_0[%c0, %arg1, %arg2] : memref<1x2x2xi32>
    }
  }
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %alloc_0[0, %arg2, %arg2] : memref<1x2x2xi32>
      affine.store %0, %view[%c0, %arg1, %arg2] : memref<1x2x2xi32>
    }
  }
  return %alloc_0 : memref<1x2x2xi32>
}

func.func @main() -> memref<1x2x2xi32> {
  %cst = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x2x2xi32>) -> memref<1x2x2xi32>
  return %0 : memref<1x2x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<1x2x2xi32>)
  call @check0(%results#0) : (memref<1x2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<1x2x2xi32>) {
  %wants = arith.constant dense<[[[2, 3], [4, 5]]]> : tensor<1x2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<1x2x2xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x2x2xi32>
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
