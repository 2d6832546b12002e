// invalid-ir  convert-linalg-to-affine-loops / LinalgRewritePattern on linalg.map
// 'affine.load' op operand cannot be used as a symbol
//
// An index in the body of a linalg op is used as an affine symbol, and is
// replaced by the counter of an affine.for, which is none. A pass must leave
// valid IR.
//
// passes: --one-shot-bufferize --affine-raise-from-memref --convert-linalg-to-affine-loops
// target: rewrite
// signature: invalid-ir LinalgRewritePattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --affine-raise-from-memref \
// RUN:   --convert-linalg-to-affine-loops

func.func @kernel() -> tensor<1xi32> {
  %alloc = memref.alloc() : memref<1xi32>
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    %0 = memref.load %alloc[%arg0] : memref<1xi32>
    tensor.yield %0 : i32
  } : tensor<1xi32>
  return %generated : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %0 = call @kernel() : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
