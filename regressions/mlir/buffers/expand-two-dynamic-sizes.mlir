// crash  expand-strided-metadata / ReshapeFolder on memref.expand_shape
// died of signal 11 (Segmentation fault)
//
// An expand_shape may have two dynamic sizes in a group, but its strides are
// derived as if it had one. A pass must not crash on valid IR.
//
// target: cpu
// signature: crash ReshapeFolder on memref.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata

func.func @kernel(%arg0: index, %arg1: tensor<?xi32>) -> tensor<?x?xi32> {
  %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [%arg0, %arg0] : tensor<?xi32> into tensor<?x?xi32>
  return %expanded : tensor<?x?xi32>
}

func.func @main() -> tensor<?x?xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %0 = call @kernel(%c1, %cast) : (index, tensor<?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}
