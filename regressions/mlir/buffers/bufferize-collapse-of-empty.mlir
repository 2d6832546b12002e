// invalid-ir  one-shot-bufferize on memref.collapse_shape
// 'memref.collapse_shape' op collapsed dim (0) must be dynamic if and only if reassociation group is dynamic
//
// Collapsing a size of 0 with a dynamic one gets a static size, which the
// verifier rejects. A pass must turn valid IR into valid IR, or fail.
//
// target: cpu
// signature: invalid-ir one-shot-bufferize on memref.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel(%arg0: tensor<?x0xi8>) -> tensor<?xi8> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x0xi8> into tensor<?xi8>
  return %collapsed : tensor<?xi8>
}

func.func @main() -> tensor<?xi8> {
  %cst = arith.constant dense<> : tensor<1x0xi8>
  %cast = tensor.cast %cst : tensor<1x0xi8> to tensor<?x0xi8>
  %0 = call @kernel(%cast) : (tensor<?x0xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
