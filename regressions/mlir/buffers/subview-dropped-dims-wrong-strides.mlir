// wrong-result  expand-strided-metadata / ExtractStridedMetadataOpSubviewFolder
// on memref.extract_strided_metadata
// result 0 differs in 1 of 2 elements, first at [0, 0, 1]: expected 6, got 2
//
// The subview keeps dimensions 0 and 1 of its source, but gets the strides of 1
// and 2. A view's elements are defined by the source's strides in the
// dimensions that it keeps.
//
// target: gpu
// signature: wrong-result ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<1x2x5x?xf32>) -> tensor<?x1x2xf32> {
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [%c1, 2, 1, 1] [1, 1, 1, 1] : tensor<1x2x5x?xf32> to tensor<?x2xf32>
  %c1_0 = arith.constant 1 : index
  %expanded = tensor.expand_shape %extracted_slice [[0, 1], [2]] output_shape [%c1_0, 1, 2] : tensor<?x2xf32> into tensor<?x1x2xf32>
  return %expanded : tensor<?x1x2xf32>
}

func.func @main() -> tensor<?x1x2xf32> {
  %cst = arith.constant dense<[[[[1.000000e+00], [2.000000e+00], [3.000000e+00], [4.000000e+00], [5.000000e+00]], [[6.000000e+00], [7.000000e+00], [8.000000e+00], [9.000000e+00], [1.000000e+01]]]]> : tensor<1x2x5x1xf32>
  %cast = tensor.cast %cst : tensor<1x2x5x1xf32> to tensor<1x2x5x?xf32>
  %0 = call @kernel(%cast) : (tensor<1x2x5x?xf32>) -> tensor<?x1x2xf32>
  return %0 : tensor<?x1x2xf32>
}

// To lower it with the stock tools:
//   mlir-opt %s --convert-elementwise-to-linalg \
//     --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map buffer-alignment=0' \
//     --convert-linalg-to-parallel-loops --cse \
//     --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4,4,4 no-min-max-bounds=true' \
//     --canonicalize='disable-patterns={(anonymous namespace)::MergeNestedParallelLoops,(anonymous namespace)::ParallelOpSingleOrZeroIterationDimsFolder}' \
//     --gpu-map-parallel-loops --convert-parallel-loops-to-gpu --canonicalize \
//     --gpu-launch-sink-index-computations --gpu-kernel-outlining --cse \
//     --expand-strided-metadata --lower-affine --convert-scf-to-cf \
//     --nvvm-attach-target='chip=sm_80 features=+ptx80 O=2' \
//     --convert-gpu-to-nvvm --convert-math-to-llvm --convert-math-to-libm \
//     --gpu-to-llvm --reconcile-unrealized-casts \
//     --gpu-module-to-binary=format=isa
