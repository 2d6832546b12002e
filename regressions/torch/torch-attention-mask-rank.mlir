// invalid-ir  convert-torch-to-tmtensor on tensor.collapse_shape
// 'tensor.collapse_shape' op expected the expanded type, 'tensor<2x?xi1>' to have a higher (or same) rank than the collapsed type, 'tensor<1x2x?xi1>'.
//
// A mask of rank 2 is collapsed to rank 3. A pass must leave valid IR.
//
// target: torch-linalg
// signature: invalid-ir convert-torch-to-tmtensor on tensor.collapse_shape

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor))'

func.func @kernel(%arg0: !torch.vtensor<[1,1,2,2],f16>, %arg1: !torch.vtensor<[1,1,?,2],f16>, %arg2: !torch.vtensor<[1,1,?,2],f16>, %arg3: !torch.vtensor<[2,?],i1>) -> !torch.vtensor<[1,1,2,2],f16> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %none = torch.constant.none
  %false_0 = torch.constant.bool false
  %0 = torch.aten.scaled_dot_product_attention %arg0, %arg1, %arg2, %arg3, %float0.000000e00, %false, %none, %false_0 : !torch.vtensor<[1,1,2,2],f16>, !torch.vtensor<[1,1,?,2],f16>, !torch.vtensor<[1,1,?,2],f16>, !torch.vtensor<[2,?],i1>, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,1,2,2],f16>
  return %0 : !torch.vtensor<[1,1,2,2],f16>
}
