// invalid-ir  convert-torch-to-tmtensor on tensor.expand_shape
// 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (5) but found 0 inputs instead
//
// Attention with dynamic batch sizes gets an expand_shape with no sizes. A pass
// must leave valid IR.
//
// target: torch-linalg
// signature: invalid-ir convert-torch-to-tmtensor on tensor.expand_shape

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor))'

func.func @kernel(%arg0: !torch.vtensor<[1,?,?,4,4],f32>, %arg1: !torch.vtensor<[1,?,?,?,4],f32>, %arg2: !torch.vtensor<[1,?,?,?,1],f32>) -> !torch.vtensor<[1,?,?,4,1],f32> {
  %none = torch.constant.none
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %none_0 = torch.constant.none
  %false_1 = torch.constant.bool false
  %0 = torch.aten.scaled_dot_product_attention %arg0, %arg1, %arg2, %none, %float0.000000e00, %false, %none_0, %false_1 : !torch.vtensor<[1,?,?,4,4],f32>, !torch.vtensor<[1,?,?,?,4],f32>, !torch.vtensor<[1,?,?,?,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,?,?,4,1],f32>
  return %0 : !torch.vtensor<[1,?,?,4,1],f32>
}
