// invalid-ir  one-shot-bufferize
// expected result type to be 'memref<1x1x1x1x1xi32, strided<[4, 2, 4, 1, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1xi32, strided<[4, 2]>>'
//
// The subview for a rank-reducing slice with strides gets a layout that its own
// verifier rejects. A pass must leave valid IR.
//
// target: cpu
// signature: invalid-ir one-shot-bufferize

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel(%arg0: tensor<1x1x1x2x1xi32>) -> tensor<1x1xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0, 0] [1, 1, 1, 1, 1] [2, 1, 2, 1, 1] : tensor<1x1x1x2x1xi32> to tensor<1x1xi32>
  return %extracted_slice : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<[[[[[1], [2]]]]]> : tensor<1x1x1x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x2x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
