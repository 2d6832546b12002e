// crash  compiled-code on RESOURCE_EXHAUSTED
// iree-run-module: RESOURCE_EXHAUSTED; libc allocator failed the request
//
// A dynamic attention asks for more memory than there is. The program is
// defined on these inputs, and its tensors are tiny.
//
// target: iree-vmvx
// signature: crash compiled-code on RESOURCE_EXHAUSTED
// function: kernel
// input: dense<[[[-1.500000e+00, 5.000000e-01], [5.000000e-01, 0.000000e+00], [-5.000000e-01, 1.500000e+00]], [[-1.500000e+00, 0.000000e+00], [0.000000e+00, -1.500000e+00], [5.000000e-01, 5.000000e-01]]]> : tensor<2x3x2xf32>
// input: dense<[[[[1.000000e+00, -1.000000e+00, 2.000000e+00], [1.000000e+00, -2.000000e+00, 0.000000e+00], [-1.000000e+00, -1.000000e+00, 1.000000e+00]]], [[[2.000000e+00, 2.000000e+00, 1.000000e+00], [-2.000000e+00, 0.000000e+00, -1.000000e+00], [0.000000e+00, 1.000000e+00, -2.000000e+00]]]]> : tensor<2x1x3x3xf32>
// input: dense<[[[[2.600000e+01, 2.000000e+00, 9.000000e+00], [1.600000e+01, 2.300000e+01, 3.000000e+01], [6.000000e+00, 1.300000e+01, 2.000000e+01]]], [[[2.700000e+01, 3.000000e+00, 1.000000e+01], [1.700000e+01, 2.400000e+01, 3.100000e+01], [7.000000e+00, 1.400000e+01, 2.100000e+01]]]]> : tensor<2x1x3x3xf32>
// input: dense<[[[-1.000000e+00, 0.000000e+00, 0.000000e+00]], [[0xFF800000, 0xFF800000, -5.000000e-01]]]> : tensor<2x1x3xf32>
// input: dense<2> : tensor<index>
// input: dense<-1.000000e+00> : tensor<f32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx \
// RUN: | iree-run-module --module=- --device=local-sync --function=kernel \
// RUN:   --input=2x3x2xf32=-1.5,0.5,0.5,0,-0.5,1.5,-1.5,0,0,-1.5,0.5,0.5 \
// RUN:   --input=2x1x3x3xf32=1,-1,2,1,-2,0,-1,-1,1,2,2,1,-2,0,-1,0,1,-2 \
// RUN:   --input=2x1x3x3xf32=26,2,9,16,23,30,6,13,20,27,3,10,17,24,31,7,14,21 \
// RUN:   --input=2x1x3xf32=-1,0,0,-inf,-inf,-0.5 --input=2 --input=-1

func.func @kernel(%arg0: tensor<?x?x2xf32>, %arg1: tensor<?x1x3x?xf32>, %arg2: tensor<?x1x3x3xf32>, %arg3: tensor<2x1x3xf32>, %arg4: index, %arg5: f32) -> tensor<?x2x3xf32> {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = tensor.empty(%arg4) : tensor<?x2x3xf32>
  %1 = iree_linalg_ext.attention <indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d2, d1)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d3, d4, d2)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d3, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d1, d3, d4)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d5)>]> ins(%arg0, %arg1, %arg2, %cst, %arg3 : tensor<?x?x2xf32>, tensor<?x1x3x?xf32>, tensor<?x1x3x3xf32>, f32, tensor<2x1x3xf32>) outs(%0 : tensor<?x2x3xf32>) {
  ^bb0(%arg6: f32):
    iree_linalg_ext.yield %arg5 : f32
  } -> tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}
