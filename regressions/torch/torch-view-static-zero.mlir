// crash  convert-torch-to-linalg
// died of signal 8 (Floating point exception)
//
// A view or a reshape with a static size of 0 divides by it. Valid IR must not
// crash the compiler.
//
// target: torch-linalg
// signature: crash convert-torch-to-linalg
// features: torch.aten.view

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg))'

func.func @kernel(%arg0: !torch.vtensor<[5,0],f16>) -> !torch.vtensor<[1,5,0],f16> {
  %int1 = torch.constant.int 1
  %int5 = torch.constant.int 5
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int1, %int5, %int0 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.view %arg0, %0 : !torch.vtensor<[5,0],f16>, !torch.list<int> -> !torch.vtensor<[1,5,0],f16>
  return %1 : !torch.vtensor<[1,5,0],f16>
}
func.func @main() -> tensor<1x5x0xf16> {
  %cst = arith.constant dense<> : tensor<5x0xf16>
  %0 = torch_c.from_builtin_tensor %cst : tensor<5x0xf16> -> !torch.vtensor<[5,0],f16>
  %1 = call @kernel(%0) : (!torch.vtensor<[5,0],f16>) -> !torch.vtensor<[1,5,0],f16>
  %2 = torch_c.to_builtin_tensor %1 : !torch.vtensor<[1,5,0],f16> -> tensor<1x5x0xf16>
  return %2 : tensor<1x5x0xf16>
}
