// wrong-result  convert-gpu-to-nvvm to compiled-code on index.ceildivs : index
// result 0 differs in 1 of 2 elements, first at [1]: expected -4611686018427387904, got 4611686018427387904
//
// The bug of index-ceildivs-minimum.mlir, in a GPU kernel.
//
// target: gpu
// signature: wrong-result gpu compiled-code on index.ceildivs : index

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<2xindex>, %arg1: tensor<2xindex>) -> tensor<2xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<2xindex>, tensor<2xindex>) outs(%arg0 : tensor<2xindex>) {
  ^bb0(%in: index, %in_0: index, %out: index):
    %1 = index.ceildivs %in, %in_0
    linalg.yield %1 : index
  } -> tensor<2xindex>
  return %0 : tensor<2xindex>
}

func.func @main() -> tensor<2xindex> {
  %cst = arith.constant dense<[1, -9223372036854775808]> : tensor<2xindex>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xindex>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2xindex>, tensor<2xindex>) -> tensor<2xindex>
  return %0 : tensor<2xindex>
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
//     --convert-gpu-to-nvvm=has-redux --convert-math-to-llvm \
//     --convert-math-to-libm --gpu-to-llvm --reconcile-unrealized-casts \
//     --gpu-module-to-binary=format=isa
