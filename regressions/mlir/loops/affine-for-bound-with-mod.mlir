// wrong-result  canonicalize / fold on affine.for
// result 0 differs in 1 of 2 elements, first at [1, 0, 0]: expected 2, got 1
//
// The bound is min(1, (i + 1) mod 2), which is 0 for i = 1. Simplifying it
// makes the inner loop run there too. A fold must keep the trips of a loop.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on affine.for
// symptom: invalid-ir canonicalize on affine.for
// symptom: invalid-ir memref_extract_address_computations on affine.for

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x1x1xi32>, %arg1: i32) -> memref<2x1x1xi32> {
  %alloc = memref.alloc() : memref<2x1x1xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<2x1x1xi32>, memref<2x1x1xi32>) -> ()
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to min affine_map<(d0) -> (1, (d0 + 1) mod 2)>(%arg2) {
      %c0 = arith.constant 0 : index
      affine.store %arg1, %alloc[%arg2, %arg3, %c0] : memref<2x1x1xi32>
    }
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
  %wants = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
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
