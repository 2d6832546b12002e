// invalid-ir  convert-gpu-to-nvvm to compiled-code on ptxas .maxntid
// ptxas rejects the PTX: Positive non-zero value expected for maxntid
//
// A contraction with an empty result is valid. Its kernel is given a block size of
// zero, which becomes a `.maxntid` directive that ptxas rejects.
//
// target: gpu
// signature: invalid-ir gpu compiled-code on ptxas .maxntid

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<1x2x0xf64>, %arg1: tensor<1x1xf64>) -> tensor<1x2x0xf64> {
  %cst = arith.constant dense<> : tensor<1x0x2xf64>
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1)>, affine_map<(d0, d1, d2, d3) -> (d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>] ins(%arg1, %cst : tensor<1x1xf64>, tensor<1x0x2xf64>) outs(%arg0 : tensor<1x2x0xf64>) -> tensor<1x2x0xf64>
  return %0 : tensor<1x2x0xf64>
}

func.func @main() -> tensor<1x2x0xf64> {
  %cst = arith.constant dense<> : tensor<1x2x0xf64>
  %cst_0 = arith.constant dense<0x7FF0000000000000> : tensor<1x1xf64>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2x0xf64>, tensor<1x1xf64>) -> tensor<1x2x0xf64>
  return %0 : tensor<1x2x0xf64>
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
