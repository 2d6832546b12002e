// crash  iree-llvmcpu-select-lowering-strategy
// died of signal 11 (Segmentation fault)
//
// A generic with a sum in its output's map. Valid IR must not crash the
// compiler.
//
// target: iree-cpu
// signature: crash iree-llvmcpu-select-lowering-strategy
// function: kernel
// input: dense<[[[[35, 36], [37, 38], [39, 40], [41, 42]]], [[[83, 84], [85, 86], [87, 88], [89, 90]]]]> : tensor<2x1x4x2xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<2x1x4x2xi32>) -> tensor<7x4x2x1xi32> {
  %0 = tensor.empty() : tensor<7x4x2x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d0 * 6 + d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x1x4x2xi32>) outs(%0 : tensor<7x4x2x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<7x4x2x1xi32>
  return %1 : tensor<7x4x2x1xi32>
}
