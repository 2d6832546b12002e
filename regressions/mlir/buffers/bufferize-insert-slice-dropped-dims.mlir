// invalid-ir  one-shot-bufferize
// expected result type to be 'memref<1x1x1x1x1xf16, strided<[1, 1, 1, 2, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x1x1x1xf16, strided<[1, 1, 1, 2]>>'
//
// The subview for a rank-reducing slice with strides gets a layout that its own
// verifier rejects. A pass must leave valid IR.
//
// target: cpu
// signature: invalid-ir one-shot-bufferize

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel(%arg0: tensor<1x1x1x1xf16>, %arg1: tensor<1x1x1x1x1xf16>) -> tensor<1x1x1x1x1xf16> {
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0, 0, 0, 0] [1, 1, 1, 1, 1] [1, 1, 1, 2, 1] : tensor<1x1x1x1xf16> into tensor<1x1x1x1x1xf16>
  return %inserted_slice : tensor<1x1x1x1x1xf16>
}

func.func @main() -> tensor<1x1x1x1x1xf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf16>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1x1xf16>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1xf16>, tensor<1x1x1x1x1xf16>) -> tensor<1x1x1x1x1xf16>
  return %0 : tensor<1x1x1x1x1xf16>
}
