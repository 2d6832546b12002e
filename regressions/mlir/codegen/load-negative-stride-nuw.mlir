// wrong-result  finalize-memref-to-llvm to compiled-code
// result 0 differs in 1 of 3 elements, first at [0]: expected 2, got 4
//
// A load whose indices are in bounds is defined. A load through a negative
// stride gets an address computation with `nuw`, which then gives poison.
//
// target: cpu
// signature: none

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" @shared1 : memref<3xi32> = dense<[1, 2, 3]>

func.func @kernel(%arg0: index, %arg1: tensor<1x1x1x5xi32>) {
  %alloc = memref.alloc() : memref<1x1x1x5xi32>
  bufferization.materialize_in_destination %arg1 in writable %alloc : (tensor<1x1x1x5xi32>, memref<1x1x1x5xi32>) -> ()
  %subview = memref.subview %alloc[0, 0, 0, 3] [1, 1, 1, 3] [1, 1, 1, -1] : memref<1x1x1x5xi32> to memref<1x1x1x3xi32, strided<[5, 5, 5, -1], offset: 3>>
  %0 = memref.get_global @shared1 : memref<3xi32>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %1 = memref.load %subview[%arg0, %c0, %c0, %c2] : memref<1x1x1x3xi32, strided<[5, 5, 5, -1], offset: 3>>
  memref.store %1, %0[%c0] : memref<3xi32>
  return
}

func.func @main() -> memref<3xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[[[1, 2, 3, 4, 5]]]]> : tensor<1x1x1x5xi32>
  call @kernel(%c0, %cst) : (index, tensor<1x1x1x5xi32>) -> ()
  %0 = memref.get_global @shared1 : memref<3xi32>
  return %0 : memref<3xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<3xi32>)
  call @check0(%results#0) : (memref<3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<3xi32>) {
  %wants = arith.constant dense<[2, 2, 3]> : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<3xi32>
    %want = tensor.extract %wants[%i0] : tensor<3xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
