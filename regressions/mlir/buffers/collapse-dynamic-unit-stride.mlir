// wrong-result  expand-strided-metadata / ExtractStridedMetadataOpCollapseShapeFolder on memref.extract_strided_metadata
// result 0 differs in 1 of 1 elements, first at [0]: expected 4, got 3
//
// The inner size of the collapsed group is dynamic, and 1 at run time. The
// result gets that dimension's stride, 1, though its elements are 2 apart. A
// collapse_shape is a view of the same elements, and its verifier ignores the
// stride of a dimension of size 1. llvm-project#61158 reports it, and leaves
// open whether such a group counts as contiguous.
//
// target: cpu
// signature: wrong-result ExtractStridedMetadataOpCollapseShapeFolder on memref.extract_strided_metadata
// symptom: wrong-result ReshapeFolder on memref.collapse_shape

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

func.func @kernel(%arg0: tensor<4x?xi16>, %arg1: index) -> memref<1xi16, strided<[?], offset: ?>> {
  %0 = bufferization.to_buffer %arg0 : tensor<4x?xi16> to memref<4x?xi16>
  %c2 = arith.constant 2 : index
  %subview = memref.subview %0[1, 0] [%c2, %arg1] [2, 1] : memref<4x?xi16> to memref<?x?xi16, strided<[?, 1], offset: ?>>
  %collapse_shape = memref.collapse_shape %subview [[0, 1]] : memref<?x?xi16, strided<[?, 1], offset: ?>> into memref<?xi16, strided<[?], offset: ?>>
  %subview_0 = memref.subview %collapse_shape[1] [1] [1] : memref<?xi16, strided<[?], offset: ?>> to memref<1xi16, strided<[?], offset: ?>>
  return %subview_0 : memref<1xi16, strided<[?], offset: ?>>
}

func.func @main() -> memref<1xi16> {
  %cst = arith.constant dense<[[1], [2], [3], [4]]> : tensor<4x1xi16>
  %cast = tensor.cast %cst : tensor<4x1xi16> to tensor<4x?xi16>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cast, %c1) : (tensor<4x?xi16>, index) -> memref<1xi16, strided<[?], offset: ?>>
  %alloc = memref.alloc() : memref<1xi16>
  memref.copy %0, %alloc : memref<1xi16, strided<[?], offset: ?>> to memref<1xi16>
  return %alloc : memref<1xi16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<1xi16>)
  call @check0(%results#0) : (memref<1xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<1xi16>) {
  %wants = arith.constant dense<4> : tensor<1xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<1xi16>
    %want = tensor.extract %wants[%i0] : tensor<1xi16>
    %same = arith.cmpi eq, %got, %want : i16
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i16
    }
  }
  return
}
