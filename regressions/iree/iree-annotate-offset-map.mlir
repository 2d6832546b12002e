// crash  iree-flow-annotate-dispatches
// died of signal 11 (Segmentation fault)
//
// A dynamic generic with an offset in a map. Valid IR must not crash the
// compiler.
//
// target: iree-cpu
// signature: crash iree-flow-annotate-dispatches
// function: kernel
// input: dense<[[[[5, 1, 1]], [[9, 7, 2]]], [[[4, 3, 3]], [[2, 6, 2]]]]> : tensor<2x2x1x3xi32>
// input: dense<[[[[41, 42, 43, 44, 45]], [[46, 47, 48, 49, 50]]], [[[51, 52, 53, 54, 55]], [[56, 57, 58, 59, 60]]]]> : tensor<2x2x1x5xi32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<2x2x?x?xi32>, %arg1: tensor<2x2x?x?xi32>) -> tensor<2x2x?x?xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3 + 2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1, %arg0 : tensor<2x2x?x?xi32>, tensor<2x2x?x?xi32>) outs(%arg0 : tensor<2x2x?x?xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = arith.divsi %in, %in_0 : i32
    linalg.yield %1 : i32
  } -> tensor<2x2x?x?xi32>
  return %0 : tensor<2x2x?x?xi32>
}
