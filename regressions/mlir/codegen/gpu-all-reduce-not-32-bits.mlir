// invalid-ir  convert-gpu-to-nvvm on nvvm.shfl.sync
// 'nvvm.shfl.sync' op operand #1 must be 32-bit signless integer or 32-bit
// float, but got 'bf16'
//
// gpu.all_reduce takes any integer or float, but its lowering shuffles the
// value whole, and nvvm.shfl.sync takes only 32 bits. A pass that succeeds must
// leave valid IR.
//
// target: gpu
// signature: invalid-ir convert-gpu-to-nvvm on nvvm.shfl.sync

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
// RUN:   --convert-gpu-to-nvvm

func.func @kernel(%arg0: tensor<2xbf16>) -> tensor<1xbf16> {
  %c2 = arith.constant 2 : index
  %cst = arith.constant -0.000000e+00 : bf16
  %0 = tensor.empty() : tensor<1xbf16>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<1xbf16>) {
  ^bb0(%out: bf16):
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %2 = scf.parallel (%arg1) = (%c0) to (%c2) step (%c1) init (%cst) -> bf16 {
      %extracted = tensor.extract %arg0[%arg1] : tensor<2xbf16>
      scf.reduce(%extracted : bf16) {
      ^bb0(%arg2: bf16, %arg3: bf16):
        %3 = arith.addf %arg2, %arg3 : bf16
        scf.reduce.return %3 : bf16
      }
    }
    linalg.yield %2 : bf16
  } -> tensor<1xbf16>
  return %1 : tensor<1xbf16>
}

func.func @main() -> tensor<1xbf16> {
  %cst = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xbf16>
  %0 = call @kernel(%cst) : (tensor<2xbf16>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}
