// wrong-result  canonicalize / fold on memref.dim
// result 0 differs: expected 2, got 1
//
// The dimensions that a rank-reducing subview drops are mistaken, so memref.dim
// folds to the size of another one.
//
// passes: --canonicalize=top-down=false
// target: rewrite
// signature: wrong-result fold on memref.dim
// symptom: crash LoadOpOfSubViewOpFolder on memref.load
// symptom: crash StoreOpOfSubViewOpFolder on memref.store
// symptom: crash promote_subviews
// symptom: crash vectorize_and_forward_copies
// symptom: wrong-result ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata
// symptom: invalid-ir DropInnerMostUnitDimsTransferWrite on vector.transfer_write
// symptom: invalid-ir SubViewOpMemRefCastFolder on memref.subview
// symptom: wrong-result SubViewOpMemRefCastFolder on memref.subview
// symptom: invalid-ir OpWithOffsetSizesAndStridesConstantArgumentFolder on memref.subview
// symptom: wrong-result OpWithOffsetSizesAndStridesConstantArgumentFolder on memref.subview
// symptom: wrong-result StoreOpOfSubViewOpFolder on memref.store
// features: elementwise tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize=top-down=false \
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

func.func @kernel(%arg0: tensor<1x2x1x1x1xi32>) -> index {
  %0 = bufferization.to_buffer %arg0 : tensor<1x2x1x1x1xi32> to memref<1x2x1x1x1xi32>
  %base_buffer, %offset, %sizes:5, %strides:5 = memref.extract_strided_metadata %0 : memref<1x2x1x1x1xi32> -> memref<i32>, index, index, index, index, index, index, index, index, index, index, index
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [%sizes#0, %sizes#1, %sizes#2, %sizes#3, %sizes#4], strides: [%strides#0, %strides#1, %strides#2, %strides#3, %strides#4] : memref<i32> to memref<?x?x?x?x?xi32, strided<[?, ?, ?, ?, ?], offset: ?>>
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %subview = memref.subview %reinterpret_cast[0, 0, 0, 0, 0] [1, %c2, 1, 1, 1] [1, 1, 1, 1, %c1] : memref<?x?x?x?x?xi32, strided<[?, ?, ?, ?, ?], offset: ?>> to memref<1x?xi32, strided<[?, ?], offset: ?>>
  %dim = memref.dim %subview, %c1 : memref<1x?xi32, strided<[?, ?], offset: ?>>
  return %dim : index
}

func.func @main() -> index {
  %cst = arith.constant dense<[[[[[1]]], [[[2]]]]]> : tensor<1x2x1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x2x1x1x1xi32>) -> index
  return %0 : index
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (index)
  call @check0(%results#0) : (index) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: index) {
  %wants = arith.constant dense<2> : tensor<index>
  %results = tensor.from_elements %result : tensor<index>
  %got = tensor.extract %results[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
