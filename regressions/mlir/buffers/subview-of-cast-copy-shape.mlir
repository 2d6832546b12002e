// invalid-ir  canonicalize / SubViewOpMemRefCastFolder on memref.subview
// 'memref.copy' op requires the same shape for all operands
//
// Folding the cast changes the shape of the rank-reducing subview, so that the
// copy into it no longer fits. Canonicalization must leave valid IR.
//
// passes: --linalg-fold-unit-extent-dims
// target: gpu
// signature: invalid-ir SubViewOpMemRefCastFolder on memref.subview

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map buffer-alignment=0' \
// RUN:   --convert-linalg-to-parallel-loops --cse \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4,4,4 no-min-max-bounds=true' \
// RUN:   --canonicalize='disable-patterns={(anonymous namespace)::MergeNestedParallelLoops,(anonymous namespace)::ParallelOpSingleOrZeroIterationDimsFolder}'

func.func @kernel(%arg0: tensor<?x2x1x2xi32>) -> tensor<1x2x1x?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2) : tensor<1x2x1x?xi32>
  %inserted_slice = tensor.insert_slice %arg0 into %0[0, 0, 0, 0] [%c1, 2, 1, 2] [1, 1, 1, 1] : tensor<?x2x1x2xi32> into tensor<1x2x1x?xi32>
  return %inserted_slice : tensor<1x2x1x?xi32>
}

func.func @main() -> tensor<1x2x1x?xi32> {
  %cst = arith.constant dense<[[[[1, 2]], [[3, 4]]]]> : tensor<1x2x1x2xi32>
  %cast = tensor.cast %cst : tensor<1x2x1x2xi32> to tensor<?x2x1x2xi32>
  %0 = call @kernel(%cast) : (tensor<?x2x1x2xi32>) -> tensor<1x2x1x?xi32>
  return %0 : tensor<1x2x1x?xi32>
}
