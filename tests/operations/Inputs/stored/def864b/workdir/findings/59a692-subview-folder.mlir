// crash  expand-strided-metadata / SubviewFolder on memref.subview
// died of signal 11 (Segmentation fault)
//
// target: cpu
// signature: crash SubviewFolder on memref.subview

// RUN: mlir-opt %s --load-pass-plugin=%plugins/Planted.so \
// RUN:   --pass-pipeline='builtin.module()' \
// RUN: | mlir-opt --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<1xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 1] [2, 1] : tensor<1x1xi32> to tensor<1xi32>
  return %extracted_slice : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
