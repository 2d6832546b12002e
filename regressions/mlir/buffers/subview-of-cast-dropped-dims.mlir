// wrong-result  canonicalize / SubViewOpMemRefCastFolder on memref.subview
// introduces undefined behaviour: memref.load: [0, 1] is out of the bounds [2,
// 1]
//
// Folding the cast turns a 1x2 subview into a 2x1 one, which the load then
// indexes out of bounds. Canonicalization must keep the type of a value that it
// replaces.
//
// target: gpu
// signature: wrong-result SubViewOpMemRefCastFolder on memref.subview

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<1x3x2x1xi8>) -> tensor<1x2xi8> {
  %cast = tensor.cast %arg0 : tensor<1x3x2x1xi8> to tensor<1x3x2x?xi8>
  %extracted_slice = tensor.extract_slice %cast[0, 0, 0, 0] [1, 2, 1, 1] [1, 1, 1, 1] : tensor<1x3x2x?xi8> to tensor<1x2xi8>
  %0 = tensor.empty() : tensor<1x2xi8>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<1x2xi8>) {
  ^bb0(%out: i8):
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %extracted_slice[%c0, %c1] : tensor<1x2xi8>
    linalg.yield %extracted : i8
  } -> tensor<1x2xi8>
  return %1 : tensor<1x2xi8>
}

func.func @main() -> tensor<1x2xi8> {
  %cst = arith.constant dense<[[[[1], [2]], [[3], [4]], [[5], [6]]]]> : tensor<1x3x2x1xi8>
  %0 = call @kernel(%cst) : (tensor<1x3x2x1xi8>) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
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
