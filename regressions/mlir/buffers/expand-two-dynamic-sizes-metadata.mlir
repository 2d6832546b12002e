// crash  expand-strided-metadata / ExtractStridedMetadataOpExpandShapeFolder on memref.extract_strided_metadata
// died of signal 11 (Segmentation fault)
//
// An expand_shape may have two dynamic sizes in a group, but its strides are
// derived as if it had one. A pass must not crash on valid IR.
//
// target: cpu
// signature: crash ExtractStridedMetadataOpExpandShapeFolder on memref.extract_strided_metadata

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata

func.func @kernel(%arg0: index) -> tensor<2x1x1xi8> {
  %0 = tensor.empty(%arg0) : tensor<?x1xi8>
  %c2 = arith.constant 2 : index
  %c2_0 = arith.constant 2 : index
  %expanded = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, %c2_0, 1] : tensor<?x1xi8> into tensor<?x?x1xi8>
  %extracted_slice = tensor.extract_slice %expanded[0, 0, 0] [2, 1, 1] [1, 1, 1] : tensor<?x?x1xi8> to tensor<2x1x1xi8>
  return %extracted_slice : tensor<2x1x1xi8>
}

func.func @main() -> tensor<2x1x1xi8> {
  %c4 = arith.constant 4 : index
  %0 = call @kernel(%c4) : (index) -> tensor<2x1x1xi8>
  return %0 : tensor<2x1x1xi8>
}
