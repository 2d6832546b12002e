// invalid-ir  canonicalize / CollapseShapeOpMemRefCastFolder on
// memref.collapse_shape
// 'memref.collapse_shape' op collapsed dim (0) must be dynamic if and only if
// reassociation group is dynamic
//
// Folding the cast away leaves a collapse of 0 with a dynamic size, which gets
// a static size that the verifier rejects. Canonicalization must leave valid
// IR.
//
// target: gpu
// signature: invalid-ir CollapseShapeOpMemRefCastFolder on memref.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map buffer-alignment=0' \
// RUN:   --convert-linalg-to-parallel-loops --cse \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4,4,4 no-min-max-bounds=true' \
// RUN:   --canonicalize='disable-patterns={(anonymous namespace)::MergeNestedParallelLoops,(anonymous namespace)::ParallelOpSingleOrZeroIterationDimsFolder}'

func.func @kernel(%arg0: index, %arg1: index, %arg2: tensor<1x1x2x1xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg2[0, %arg1, 0, 0] [%arg0, 1, %c0, 1] [1, 1, 1, 1] : tensor<1x1x2x1xi32> to tensor<?x?xi32>
  %collapsed = tensor.collapse_shape %extracted_slice [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  return %collapsed : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[[[1], [2]]]]> : tensor<1x1x2x1xi32>
  %0 = call @kernel(%c1, %c0, %cst) : (index, index, tensor<1x1x2x1xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
