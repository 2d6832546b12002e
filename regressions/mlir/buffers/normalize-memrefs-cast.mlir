// invalid-ir  normalize-memrefs on memref.cast
// 'memref.cast' op operand type 'memref<1xi32>' and result type 'memref<1x1xi32>' are cast incompatible
//
// The type of a reinterpret_cast is flattened, and a memref.cast of it keeps
// its old rank. The pass is documented to leave alone a function that it cannot
// normalize.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --expand-strided-metadata --normalize-memrefs
// target: rewrite
// signature: invalid-ir normalize-memrefs on memref.cast

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --expand-strided-metadata --normalize-memrefs

func.func @kernel() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %extracted_slice = tensor.extract_slice %cst[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1x1xi32>
  return %extracted_slice : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %0 = call @kernel() : () -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
