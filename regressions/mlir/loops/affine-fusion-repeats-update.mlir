// wrong-result  affine-loop-fusion
// result 0 differs in 3 of 12 elements, first at [0, 0, 0]: expected 2, got 3
//
// The first nest updates a buffer in place. Part of it is fused into the second
// nest while the whole also stays, so that some elements are updated twice.
//
// passes: --affine-loop-fusion
// target: rewrite
// signature: wrong-result affine-loop-fusion

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-fusion --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x3x2xi8>, %arg1: i8) -> memref<2x3x2xi8> {
  %alloc = memref.alloc() : memref<2x3x2xi8>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2x3x2xi8>, memref<2x3x2xi8>) -> ()
  %alloc_0 = memref.alloc() : memref<2x3x2xi8>
  %c0 = arith.constant 0 : index
  affine.for %arg2 = -3 to 0 {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %alloc[%c0, %arg2 + 3, %arg3] : memref<2x3x2xi8>
      %1 = arith.addi %0, %arg1 : i8
      affine.store %1, %alloc[%c0, %arg2 + 3, %arg3] : memref<2x3x2xi8>
    }
  }
  affine.for %arg2 = -3 to 0 {
    %0 = affine.load %alloc[%c0, %arg2 + 3, 0] : memref<2x3x2xi8>
    affine.store %0, %alloc_0[%c0, %arg2 + 3, %c0] : memref<2x3x2xi8>
  }
  return %alloc_0 : memref<2x3x2xi8>
}

func.func @main() -> memref<2x3x2xi8> {
  %cst = arith.constant dense<[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]> : tensor<2x3x2xi8>
  %c1_i8 = arith.constant 1 : i8
  %0 = call @kernel(%cst, %c1_i8) : (tensor<2x3x2xi8>, i8) -> memref<2x3x2xi8>
  return %0 : memref<2x3x2xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2x3x2xi8>)
  call @check0(%results#0) : (memref<2x3x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2x3x2xi8>) {
  %wants = arith.constant dense<[[[2, 0], [4, 0], [6, 0]], [[0, 0], [0, 0], [0, 0]]]> : tensor<2x3x2xi8>
  %skips = arith.constant dense<[[[false, true], [false, true], [false, true]], [[true, true], [true, true], [true, true]]]> : tensor<2x3x2xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 3 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<2x3x2xi8>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x3x2xi8>
        %same = arith.cmpi eq, %got, %want : i8
        %skip = tensor.extract %skips[%i0, %i1, %i2] : tensor<2x3x2xi1>
        %or_skip = arith.ori %same, %skip : i1
        scf.if %or_skip {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i8
        }
      }
    }
  }
  return
}
