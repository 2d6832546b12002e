// wrong-result  convert-gpu-to-nvvm to compiled-code
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 0, got -1
//
// A true i1 is -1, and the high half of -1 * -1 is 0. LLVM compiles the product
// in i2 and its shift to the operand itself, as if the constant were +1. `llc
// -O0` does the same for x86.
//
// tuning: --nvvm-attach-target='chip=sm_80 features=+ptx80 O=0'
// target: gpu
// signature: wrong-result convert-gpu-to-nvvm to compiled-code

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<1xi1>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<-2> : tensor<1x1xi32>
  %true = arith.constant true
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1xi1>) outs(%cst : tensor<1x1xi32>) {
  ^bb0(%in: i1, %out: i32):
    %low, %high = arith.mulsi_extended %true, %in : i1
    %1 = arith.extsi %high : i1 to i32
    linalg.yield %1 : i32
  } -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<true> : tensor<1xi1>
  %0 = call @kernel(%cst) : (tensor<1xi1>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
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
//     --nvvm-attach-target='chip=sm_80 features=+ptx80 O=0' \
//     --convert-gpu-to-nvvm=has-redux --convert-math-to-llvm \
//     --convert-math-to-libm --gpu-to-llvm --reconcile-unrealized-casts \
//     --gpu-module-to-binary=format=isa
