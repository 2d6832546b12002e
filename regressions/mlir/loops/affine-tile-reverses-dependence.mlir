// wrong-result  affine-loop-tile
// result 0 differs in 3 of 4 elements, first at [0, 1]: expected 3, got 2
//
// The pass checks that a nest may be tiled, and tiles this one, though the new
// order puts a store ahead of a load of its element that came first.
//
// passes: --affine-loop-tile=tile-sizes=2,1,2
// target: rewrite
// signature: wrong-result affine-loop-tile
// features: affine.for affine.load affine.store bufferization.materialize_in_destination bufferization.to_buffer memref.alloc memref.copy memref.load memref.store scf.for tensor.generate

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-tile=tile-sizes=2,1,2 \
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

func.func @kernel(%arg0: tensor<2x2xi32>) -> memref<2x2xi32> {
  %alloc = memref.alloc() : memref<2x2xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %alloc[-%arg1 + 1, %arg1] : memref<2x2xi32>
      affine.store %0, %alloc[%arg1, %arg2] : memref<2x2xi32>
    }
  }
  return %alloc : memref<2x2xi32>
}

func.func @main() -> memref<2x2xi32> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = call @kernel(%cst) : (tensor<2x2xi32>) -> memref<2x2xi32>
  return %0 : memref<2x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2x2xi32>)
  call @check0(%results#0) : (memref<2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2x2xi32>) {
  %wants = arith.constant dense<3> : tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = memref.load %result[%i0, %i1] : memref<2x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x2xi32>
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
