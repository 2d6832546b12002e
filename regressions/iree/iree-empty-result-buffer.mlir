// crash  compiled-code on OUT_OF_RANGE
// iree-run-module: OUT_OF_RANGE; buffer view byte length 4 exceeds backing buffer byte length 0
//
// A dynamic result that is written whole gets a buffer of no bytes. The program
// is defined on these inputs, so it must run.
//
// target: iree-vmvx
// signature: crash compiled-code on OUT_OF_RANGE
// function: kernel
// input: dense<1.000000e+00> : tensor<1x1x1x1xf32>
// input: dense<4.100000e+01> : tensor<1x1x1x1xf32>
// input: dense<1.000000e+00> : tensor<1x1x1x1xf32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx \
// RUN: | iree-run-module --module=- --device=local-sync --function=kernel \
// RUN:   --input=1x1x1x1xf32=1 --input=1x1x1x1xf32=41 --input=1x1x1x1xf32=1

func.func @kernel(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<?x1x1x1xf32>) -> tensor<?x1x1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d4, d5, d6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 3 + d4, d2 * 2 + d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%arg1, %arg0 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) outs(%arg2 : tensor<?x1x1x1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    linalg.yield %in_0 : f32
  } -> tensor<?x1x1x1xf32>
  return %0 : tensor<?x1x1x1xf32>
}
