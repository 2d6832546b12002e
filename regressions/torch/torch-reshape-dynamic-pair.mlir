// invalid-ir  convert-torch-to-linalg on tensor.collapse_shape
// 'tensor.collapse_shape' op expected dimension 1 of collapsed type to be static value of 0
//
// A reshape of two dynamic sizes gets a collapse_shape that does not fit its
// result. A pass must leave valid IR.
//
// target: torch-linalg
// signature: invalid-ir convert-torch-to-linalg on tensor.collapse_shape

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg))'

func.func @kernel(%arg0: !torch.vtensor<[?,?,3],si64>) -> !torch.vtensor<[6,?],si64> {
  %int6 = torch.constant.int 6
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int6, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.reshape %arg0, %0 : !torch.vtensor<[?,?,3],si64>, !torch.list<int> -> !torch.vtensor<[6,?],si64>
  return %1 : !torch.vtensor<[6,?],si64>
}
func.func @main() -> tensor<6x?xi64> {
  %cst = arith.constant dense<[[[33, 34, 35], [36, 37, 38], [39, 40, 41], [42, 43, 44]]]> : tensor<1x4x3xi64>
  %cast = tensor.cast %cst : tensor<1x4x3xi64> to tensor<?x?x3xi64>
  %0 = torch_c.from_builtin_tensor %cast : tensor<?x?x3xi64> -> !torch.vtensor<[?,?,3],si64>
  %1 = call @kernel(%0) : (!torch.vtensor<[?,?,3],si64>) -> !torch.vtensor<[6,?],si64>
  %2 = torch_c.to_builtin_tensor %1 : !torch.vtensor<[6,?],si64> -> tensor<6x?xi64>
  return %2 : tensor<6x?xi64>
}
