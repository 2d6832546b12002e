// crash  convert-linalg-to-loops / fold on memref.dim
// died of signal 11 (Segmentation fault)
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// target: cpu
// signature: crash fold on memref.dim
// symptom: wrong-result LoadOpOfSubViewOpFolder on memref.load
// symptom: crash SubviewFolder on memref.subview
// symptom: crash LinalgRewritePattern on linalg.*
// symptom: invalid-ir SubviewFolder on memref.subview
// symptom: crash ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata
// symptom: wrong-result LinalgRewritePattern on linalg.*
// symptom: invalid-ir canonicalize
// symptom: crash convert-linalg-to-loops
// symptom: crash resolve-ranked-shaped-type-result-dims
// symptom: crash AffineLoadOpOfSubViewOpFolder on affine.load
// symptom: crash canonicalize
// features: bufferization.to_buffer input0-reduced-last input1-reduced-earlier memref.alloc memref.copy memref.dim memref.subview tensor.generate

// The crash depends on what the stack holds, which lazy binding would make
// depend on the CPU.
// XFAIL: *
// RUN: env LD_BIND_NOW=1 mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops

func.func @kernel(%arg0: index, %arg1: tensor<1x2x1x1xi32>) -> tensor<1x1x?xi32> {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg1[0, 0, 0, %c0] [1, 1, 1, %arg0] [1, 1, 1, 3] : tensor<1x2x1x1xi32> to tensor<1x1x?xi32>
  return %extracted_slice : tensor<1x1x?xi32>
}

func.func @main() -> tensor<1x1x?xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[[[[1]], [[2]]]]> : tensor<1x2x1x1xi32>
  %0 = call @kernel(%c1, %cst) : (index, tensor<1x2x1x1xi32>) -> tensor<1x1x?xi32>
  return %0 : tensor<1x1x?xi32>
}
