// invalid-ir  convert-torch-to-linalg on linalg.generic
// 'linalg.generic' op expected type of operand #1 ('tensor<4x1x5xf64>') to match type of corresponding result ('tensor<4x?x5xf64>')
//
// A reshape that adds a size of 1, typed as dynamic, gets a copy with two
// types. A pass must leave valid IR.
//
// target: torch-linalg
// signature: invalid-ir convert-torch-to-linalg on linalg.*

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg))'

func.func @kernel(%arg0: !torch.vtensor<[4,?],f64>) -> !torch.vtensor<[4,?,1],f64> {
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %int5 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int4, %int1, %int5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.reshape %arg0, %0 : !torch.vtensor<[4,?],f64>, !torch.list<int> -> !torch.vtensor<[4,?,5],f64>
  %int2 = torch.constant.int 2
  %int-2 = torch.constant.int -2
  %int4_0 = torch.constant.int 4
  %int3 = torch.constant.int 3
  %2 = torch.aten.slice.Tensor %1, %int2, %int-2, %int4_0, %int3 : !torch.vtensor<[4,?,5],f64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,?,1],f64>
  return %2 : !torch.vtensor<[4,?,1],f64>
}
func.func @main() -> tensor<4x?x1xf64> {
  %cst = arith.constant dense<[[2.000000e+01, 2.100000e+01, 2.200000e+01, 2.300000e+01, 2.400000e+01], [2.500000e+01, 2.600000e+01, 2.700000e+01, 2.800000e+01, 2.900000e+01], [3.000000e+01, 3.100000e+01, 3.200000e+01, 3.300000e+01, 3.400000e+01], [3.500000e+01, 3.600000e+01, 3.700000e+01, 3.800000e+01, 3.900000e+01]]> : tensor<4x5xf64>
  %cast = tensor.cast %cst : tensor<4x5xf64> to tensor<4x?xf64>
  %0 = torch_c.from_builtin_tensor %cast : tensor<4x?xf64> -> !torch.vtensor<[4,?],f64>
  %1 = call @kernel(%0) : (!torch.vtensor<[4,?],f64>) -> !torch.vtensor<[4,?,1],f64>
  %2 = torch_c.to_builtin_tensor %1 : !torch.vtensor<[4,?,1],f64> -> tensor<4x?x1xf64>
  return %2 : tensor<4x?x1xf64>
}
