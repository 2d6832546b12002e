// invalid-ir  expand-strided-metadata / SubviewFolder on memref.subview
// expected result type with stride = 14 instead of 7 in dim = 0
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// turn valid IR into valid IR, or fail.
//
// target: cpu
// signature: invalid-ir SubviewFolder on memref.subview

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata

func.func @kernel(%arg0: tensor<1x1x1x7x1xi32>) -> tensor<1x7xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0, 0] [1, 1, 1, 7, 1] [1, 1, 2, 1, 1] : tensor<1x1x1x7x1xi32> to tensor<1x7xi32>
  return %extracted_slice : tensor<1x7xi32>
}

func.func @main() -> tensor<1x7xi32> {
  %cst = arith.constant dense<[[[[[1], [2], [3], [4], [5], [6], [7]]]]]> : tensor<1x1x1x7x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x7x1xi32>) -> tensor<1x7xi32>
  return %0 : tensor<1x7xi32>
}
