// invalid-ir  affine-expand-index-ops / LowerLinearizeIndexOps on affine.linearize_index
// 'affine.load' op operand cannot be used as a dimension id
//
// A linearize_index becomes arith ops, whose result an affine access may not
// use as a dimension. A pass must leave valid IR.
//
// passes: --affine-fold-memref-alias-ops --affine-expand-index-ops
// target: rewrite
// signature: invalid-ir LowerLinearizeIndexOps on affine.linearize_index

// XFAIL: *
// RUN: mlir-opt %s --affine-fold-memref-alias-ops --affine-expand-index-ops

func.func @kernel(%arg0: tensor<1x1xf32>, %arg1: index, %arg2: index) -> index {
  %0 = bufferization.to_buffer %arg0 : tensor<1x1xf32> to memref<1x1xf32>
  %expand_shape = memref.expand_shape %0 [[0, 1], [2]] output_shape [1, 1, 1] : memref<1x1xf32> into memref<1x1x1xf32>
  %1 = affine.for %arg3 = -1 to %arg2 iter_args(%arg4 = %arg1) -> (index) {
    %2 = affine.load %expand_shape[%arg3 + 1, %arg3 + 1, %arg3 + 1] : memref<1x1x1xf32>
    %3 = arith.fptosi %2 : f32 to i64
    %4 = arith.index_cast %3 : i64 to index
    affine.yield %4 : index
  }
  return %1 : index
}

func.func @main() -> index {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = call @kernel(%cst, %c1, %c0) : (tensor<1x1xf32>, index, index) -> index
  return %0 : index
}
