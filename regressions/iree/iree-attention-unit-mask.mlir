// invalid-ir  iree-codegen-drop-vector-unit-dims on vector.mask
// 'vector.mask' op expects a 'vector<4xi1>' mask for the maskable operation
//
// A dynamic attention loses a unit dimension of a vector, and not of its mask.
// A pass must leave valid IR.
//
// target: iree-cpu
// signature: invalid-ir iree-codegen-drop-vector-unit-dims on vector.mask
// function: kernel
// input: dense<[[[1.600000e+01], [1.700000e+01], [1.800000e+01], [1.900000e+01], [2.000000e+01]], [[2.100000e+01], [2.200000e+01], [2.300000e+01], [2.400000e+01], [2.500000e+01]]]> : tensor<2x5x1xf16>
// input: dense<[[[[1.000000e+00, 0.000000e+00], [1.000000e+00, -1.000000e+00], [1.500000e+00, -1.000000e+00]]]]> : tensor<1x1x3x2xf32>
// input: dense<[[[1.000000e+00, 2.000000e+00], [2.000000e+00, 1.000000e+00], [0.000000e+00, 1.000000e+00]]]> : tensor<1x3x2xf32>
// input: dense<0> : tensor<1x2xi32>
// input: dense<[[[2.100000e+01], [2.800000e+01]], [[4.000000e+00], [1.100000e+01]]]> : tensor<2x2x1xf32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel(%arg0: tensor<?x5x1xf16>, %arg1: tensor<1x1x?x?xf32>, %arg2: tensor<1x?x?xf32>, %arg3: tensor<1x?xi32>, %arg4: tensor<?x?x1xf32>) -> tensor<1x1x?xf32> {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?x5x1xf16>
  %c3 = arith.constant 3 : index
  %c0_0 = arith.constant 0 : index
  %0 = arith.addi %dim, %c0_0 : index
  %1 = tensor.empty(%dim, %c3, %0) : tensor<1x?x?x?xf32>
  %2 = iree_linalg_ext.gather dimension_map = [0] ins(%arg2, %arg3 : tensor<1x?x?xf32>, tensor<1x?xi32>) outs(%1 : tensor<1x?x?x?xf32>) -> tensor<1x?x?x?xf32>
  %cst = arith.constant 2.500000e-01 : f32
  %c2 = arith.constant 2 : index
  %3 = tensor.empty(%c2) : tensor<1x1x?xf32>
  %4 = iree_linalg_ext.attention <indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d4, d2, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d5, d4, d0)>, affine_map<(d0, d1, d2, d3, d4, d5) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d5)>]> ins(%arg1, %2, %arg4, %cst : tensor<1x1x?x?xf32>, tensor<1x?x?x?xf32>, tensor<?x?x1xf32>, f32) outs(%3 : tensor<1x1x?xf32>) {
  ^bb0(%arg5: f32):
    iree_linalg_ext.yield %arg5 : f32
  } -> tensor<1x1x?xf32>
  return %4 : tensor<1x1x?xf32>
}
