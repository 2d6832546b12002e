// crash  expand-strided-metadata / ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// target: cpu
// signature: crash ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata

// The crash depends on what the stack holds, which lazy binding would make
// depend on the CPU.
// XFAIL: *
// RUN: env LD_BIND_NOW=1 mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata

func.func @kernel(%arg0: tensor<1x1xi1>) -> tensor<i1> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 1] [2, 1] : tensor<1x1xi1> to tensor<1xi1>
  %extracted_slice_0 = tensor.extract_slice %extracted_slice[0] [1] [1] : tensor<1xi1> to tensor<i1>
  return %extracted_slice_0 : tensor<i1>
}

func.func @main() -> tensor<i1> {
  %cst = arith.constant dense<true> : tensor<1x1xi1>
  %0 = call @kernel(%cst) : (tensor<1x1xi1>) -> tensor<i1>
  return %0 : tensor<i1>
}
