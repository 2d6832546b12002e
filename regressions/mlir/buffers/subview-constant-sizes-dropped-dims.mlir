// wrong-result  canonicalize / OpWithOffsetSizesAndStridesConstantArgumentFolder on memref.subview
// introduces undefined behaviour: memref.cast: a memref<1x?x2xi32, strided<[?, ?, ?], offset: ?>> has the sizes [2, 1, 2]
//
// A rank-reducing subview whose sizes become constant must drop the dimensions
// that it did before. It drops another, and is cast to a type that its sizes do
// not fit.
//
// passes: --one-shot-bufferize=bufferize-function-boundaries --canonicalize
// target: rewrite
// signature: wrong-result OpWithOffsetSizesAndStridesConstantArgumentFolder on memref.subview

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --canonicalize

func.func @kernel(%arg0: tensor<1x2x1x2xi32>, %arg1: tensor<1x?x2xi32>) -> tensor<1x2x1x2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %inserted_slice = tensor.insert_slice %arg1 into %arg0[0, %c0, 0, 0] [1, %c2, 1, 2] [1, 1, 1, 1] : tensor<1x?x2xi32> into tensor<1x2x1x2xi32>
  return %inserted_slice : tensor<1x2x1x2xi32>
}

func.func @main() -> tensor<1x2x1x2xi32> {
  %cst = arith.constant dense<[[[[1, 2]], [[3, 4]]]]> : tensor<1x2x1x2xi32>
  %cst_0 = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
  %cast = tensor.cast %cst_0 : tensor<1x2x2xi32> to tensor<1x?x2xi32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x2x1x2xi32>, tensor<1x?x2xi32>) -> tensor<1x2x1x2xi32>
  return %0 : tensor<1x2x1x2xi32>
}
