// crash  iree-codegen-materialize-device-encoding
// died of signal 11 (Segmentation fault)
//
// A batch_matmul that broadcasts its left side, with data tiling. Valid IR must
// not crash the compiler.
//
// tuning: --iree-opt-data-tiling=true
// target: iree-cpu
// signature: crash iree-codegen-materialize-device-encoding
// function: kernel
// input: dense<[[[2.000000e+00], [3.000000e+00], [4.000000e+00], [5.000000e+00]]]> : tensor<1x4x1xf32>
// input: dense<3.900000e+01> : tensor<1x4x1xf32>
// input: dense<[[-2.500000e-01, -3.000000e+00, -1.500000e+00, -2.000000e+00]]> : tensor<1x4xf32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic --iree-opt-data-tiling=true -o \
// RUN:   /dev/null

func.func @kernel(%arg0: tensor<1x?x1xf32>, %arg1: tensor<?x4x1xf32>, %arg2: tensor<1x?xf32>) -> tensor<1x?x1xf32> {
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg2, %arg1 : tensor<1x?xf32>, tensor<?x4x1xf32>) outs(%arg0 : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}
