// wrong-result  convert-gpu-to-nvvm to compiled-code on math.fma : bf16
// result 0 differs in 1 of 1 elements, first at [0]: expected 1.5078125, got
// 1.515625
//
// The op becomes an fma in f32 and then a conversion, so it rounds twice.
// math.fma is defined as llvm.fma, which rounds once: the product is a tie, and
// the addend breaks it.
//
// target: gpu
// signature: wrong-result gpu compiled-code on math.fma : bf16

// REQUIRES: misfold, libdevice
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%a: tensor<1xbf16>, %b: tensor<1xbf16>, %c: tensor<1xbf16>) -> tensor<1xbf16> {
  %0 = math.fma %a, %b, %c : tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

func.func @main() -> tensor<1xbf16> {
  %a = arith.constant dense<1.5> : tensor<1xbf16>
  %b = arith.constant dense<1.0078125> : tensor<1xbf16>
  %c = arith.constant dense<-1.0e-10> : tensor<1xbf16>
  %0 = call @kernel(%a, %b, %c) : (tensor<1xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1xbf16>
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
//     --nvvm-attach-target='chip=sm_80 features=+ptx80 O=2' \
//     --convert-gpu-to-nvvm --convert-math-to-llvm --convert-math-to-libm \
//     --gpu-to-llvm --reconcile-unrealized-casts \
//     --gpu-module-to-binary=format=isa
