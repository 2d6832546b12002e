// wrong-result  convert-gpu-to-nvvm to compiled-code on arith.sitofp : bf16
// result 0 differs in 1 of 1 elements, first at [0]: expected -1, got 1
//
// For sm_90, LLVM's NVPTX back end extends the i1 with zeros on its way to
// bf16. sitofp is defined to read its operand as signed, so true is -1.
//
// tuning: --nvvm-attach-target='chip=sm_90 features=+ptx80 O=2'
// target: gpu
// signature: wrong-result gpu compiled-code on arith.sitofp : bf16

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<1xi1>) -> tensor<1xbf16> {
  %0 = arith.sitofp %arg0 : tensor<1xi1> to tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

func.func @main() -> tensor<1xbf16> {
  %cst = arith.constant dense<true> : tensor<1xi1>
  %0 = call @kernel(%cst) : (tensor<1xi1>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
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
//     --nvvm-attach-target='chip=sm_90 features=+ptx80 O=2' \
//     --convert-gpu-to-nvvm --convert-math-to-llvm --convert-math-to-libm \
//     --gpu-to-llvm --reconcile-unrealized-casts \
//     --gpu-module-to-binary=format=isa
