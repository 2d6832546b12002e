// crash  gpu-module-to-binary
// died of signal 6 (Aborted): LLVM ERROR: unsupported library call operation
//
// An arith.truncf with a rounding mode becomes a constrained intrinsic, on
// which the NVPTX back end aborts.
//
// target: gpu
// signature: crash gpu-module-to-binary
// symptom: wrong-result gpu compiled-code on arith.truncf : f16

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map buffer-alignment=0' \
// RUN:   --convert-linalg-to-parallel-loops --cse \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4,4,4 no-min-max-bounds=true' \
// RUN:   --canonicalize='disable-patterns={(anonymous namespace)::MergeNestedParallelLoops,(anonymous namespace)::ParallelOpSingleOrZeroIterationDimsFolder}' \
// RUN:   --gpu-map-parallel-loops --convert-parallel-loops-to-gpu \
// RUN:   --canonicalize --gpu-launch-sink-index-computations \
// RUN:   --gpu-kernel-outlining --cse --expand-strided-metadata \
// RUN:   --lower-affine --convert-scf-to-cf \
// RUN:   --nvvm-attach-target='chip=sm_80 features=+ptx80 O=2' \
// RUN:   --convert-gpu-to-nvvm=has-redux --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --gpu-to-llvm --reconcile-unrealized-casts \
// RUN:   --gpu-module-to-binary=format=isa

func.func @kernel(%arg0: tensor<1xf32>) -> tensor<1xbf16> {
  %0 = arith.truncf %arg0 to_nearest_even : tensor<1xf32> to tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

func.func @main() -> tensor<1xbf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %0 = call @kernel(%cst) : (tensor<1xf32>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}
