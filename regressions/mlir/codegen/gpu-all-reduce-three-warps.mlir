// wrong-result  convert-gpu-to-nvvm to compiled-code on shared store-store race
// a race on byte 0 of a shared buffer, with thread 0 at line 120,
// `st.shared.b32 [__wg_kernel_kernel_0], %r60`; in thread 1 of block [0, 0, 0]
// of kernel_kernel, at line 120, `st.shared.b32 [__wg_kernel_kernel_0], %r60`
//
// With three warps, the last step of gpu.all_reduce has three lanes store
// different partial sums to one address, and the PTX ISA does not say which
// store wins. The op is defined to give every work item the reduction of all
// values.
//
// target: gpu
// signature: wrong-result gpu compiled-code on shared store-store race

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<1x2x1xf32>) -> tensor<1xf32> {
  %c35 = arith.constant 35 : index
  %c2 = arith.constant 2 : index
  %cst = arith.constant -0.000000e+00 : f32
  %0 = tensor.empty() : tensor<1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<1xf32>) {
  ^bb0(%out: f32):
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %2 = scf.parallel (%arg1, %arg2) = (%c0_0, %c0_0) to (%c35, %c2) step (%c1, %c1) init (%cst) -> f32 {
      %c0_1 = arith.constant 0 : index
      %extracted = tensor.extract %arg0[%c0_1, %arg2, %c0] : tensor<1x2x1xf32>
      scf.reduce(%extracted : f32) {
      ^bb0(%arg3: f32, %arg4: f32):
        %3 = arith.addf %arg3, %arg4 : f32
        scf.reduce.return %3 : f32
      }
    }
    linalg.yield %2 : f32
  } -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<[[[1.000000e+00], [2.000000e+00]]]> : tensor<1x2x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x2x1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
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
