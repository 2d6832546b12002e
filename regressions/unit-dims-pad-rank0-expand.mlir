// invalid-ir  one-shot-bufferize on memref.expand_shape
// 'memref.expand_shape' op rank 0 memrefs can only be extended/collapsed
// with/from ones
//
// The pad without its unit dimension is expanded from rank 0 to a dynamic size,
// which tensor.expand_shape accepts and memref.expand_shape does not. A pass
// that succeeds must leave valid IR.
//
// passes: --linalg-fold-unit-extent-dims
// target: cpu
// signature: invalid-ir one-shot-bufferize on memref.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg0 low[0] high[%c0] {
  ^bb0(%arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1xi32> to tensor<?xi32>
  return %padded : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
