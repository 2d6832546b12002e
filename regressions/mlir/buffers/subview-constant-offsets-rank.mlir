// invalid-ir  canonicalize / OpWithOffsetSizesAndStridesConstantArgumentFolder
// on memref.subview
// 'memref.cast' op operand type 'memref<2x1x1xi32, strided<[1, ?, 1]>>' and
// result type 'memref<2x1xi32, strided<[1, ?], offset: ?>>' are cast
// incompatible
//
// Folding constant operands into a rank-reducing subview gives one that drops
// no dimension, and a cast that changes the rank. Canonicalization must leave
// valid IR.
//
// target: gpu
// signature: invalid-ir OpWithOffsetSizesAndStridesConstantArgumentFolder on memref.subview

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map buffer-alignment=0' \
// RUN:   --convert-linalg-to-parallel-loops --cse \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4,4,4 no-min-max-bounds=true' \
// RUN:   --canonicalize='disable-patterns={(anonymous namespace)::MergeNestedParallelLoops,(anonymous namespace)::ParallelOpSingleOrZeroIterationDimsFolder}'

func.func @kernel(%arg0: index, %arg1: tensor<2x1x1xi32>) -> tensor<2x1xi32> {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg1[%c0, %c0_0, 0] [2, 1, 1] [1, %arg0, 1] : tensor<2x1x1xi32> to tensor<2x1xi32>
  return %extracted_slice : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %0 = call @kernel(%c1, %cst) : (index, tensor<2x1x1xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}
