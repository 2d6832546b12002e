// wrong-result  convert-gpu-to-nvvm to compiled-code on shared store-store race
// a race on byte 0 of a shared buffer, with thread 0 at line 124, `st.shared.b32 [__wg_kernel_kernel_0], %r60`; in thread 1 of block [0, 0, 0] of kernel_kernel, at line 124, `st.shared.b32 [__wg_kernel_kernel_0], %r60`
//
// target: gpu
// signature: wrong-result convert-gpu-to-nvvm to compiled-code on shared store-store race

// REQUIRES: misfold
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%arg0: tensor<2x1x1xi32>, %arg1: index) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c34 = arith.constant 34 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = tensor.empty() : tensor<1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<1xi32>) {
  ^bb0(%out: i32):
    %2 = scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c34, %c2) step (%c1, %c1) init (%c0_i32) -> i32 {
      %extracted = tensor.extract %arg0[%arg3, %c0, %arg1] : tensor<2x1x1xi32>
      scf.reduce(%extracted : i32) {
      ^bb0(%arg4: i32, %arg5: i32):
        %3 = arith.addi %arg4, %arg5 : i32
        scf.reduce.return %3 : i32
      }
    }
    linalg.yield %2 : i32
  } -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %c0 = arith.constant 0 : index
  %0 = call @kernel(%cst, %c0) : (tensor<2x1x1xi32>, index) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// To lower it with the stock tools:
//   mlir-opt %s --load-pass-plugin=%plugins/Planted.so \
//     --pass-pipeline='builtin.module()' \
//   | mlir-opt --convert-elementwise-to-linalg \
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
