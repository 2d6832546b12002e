// invalid-ir  iree-linalg-ext-decompose-attention on linalg.index
// 'linalg.index' op expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp
//
// An attention with unit loops and an iree_linalg_ext.index gets a linalg.index
// of a loop that is not there. A pass must leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-linalg-ext-decompose-attention on linalg.index
// function: kernel
// input: dense<[[[-5.000000e-01]], [[-1.500000e+00]]]> : tensor<2x1x1xf32>
// input: dense<[[[2.000000e+00, -2.000000e+00], [1.000000e+00, -1.000000e+00], [2.000000e+00, -2.000000e+00], [-1.000000e+00, 2.000000e+00]]]> : tensor<1x4x2xf32>
// input: dense<[[true, true, false, true]]> : tensor<1x4xi1>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<2x1x1xf32>, %arg1: tensor<1x4x2xf32>, %arg2: tensor<1x4xi1>) -> tensor<1x1x8xf32> {
  %cst = arith.constant dense<[[[2.600000e+01, 2.000000e+00, 9.000000e+00, 1.600000e+01, 2.300000e+01, 3.000000e+01, 6.000000e+00, 1.300000e+01], [2.000000e+01, 2.700000e+01, 3.000000e+00, 1.000000e+01, 1.700000e+01, 2.400000e+01, 3.100000e+01, 7.000000e+00], [1.400000e+01, 2.100000e+01, 2.800000e+01, 4.000000e+00, 1.100000e+01, 1.800000e+01, 2.500000e+01, 1.000000e+00], [8.000000e+00, 1.500000e+01, 2.200000e+01, 2.900000e+01, 5.000000e+00, 1.200000e+01, 1.900000e+01, 2.600000e+01]]]> : tensor<1x4x8xf32>
  %cst_0 = arith.constant 1.000000e+00 : f32
  %0 = tensor.empty() : tensor<1x1x8xf32>
  %1 = iree_linalg_ext.attention <indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d2, d1, d0)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> ()>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d4)>]> ins(%arg0, %arg1, %cst, %cst_0, %arg2 : tensor<2x1x1xf32>, tensor<1x4x2xf32>, tensor<1x4x8xf32>, f32, tensor<1x4xi1>) outs(%0 : tensor<1x1x8xf32>) {
  ^bb0(%arg3: f32):
    %2 = iree_linalg_ext.index 3 : index
    %3 = iree_linalg_ext.index 1 : index
    %4 = arith.cmpi ule, %2, %3 : index
    %cst_1 = arith.constant -1.000000e+03 : f32
    %5 = arith.select %4, %arg3, %cst_1 : f32
    iree_linalg_ext.yield %5 : f32
  } -> tensor<1x1x8xf32>
  return %1 : tensor<1x1x8xf32>
}
