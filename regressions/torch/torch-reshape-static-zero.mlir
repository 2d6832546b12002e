// crash  convert-torch-to-linalg
// died of signal 8 (Floating point exception)
//
// A view or a reshape with a static size of 0 divides by it. Valid IR must not
// crash the compiler.
//
// target: torch-linalg
// signature: crash convert-torch-to-linalg

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg))'

func.func @kernel(%arg0: !torch.vtensor<[0],f32>) -> !torch.vtensor<[1,0],f32> {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.reshape %arg0, %0 : !torch.vtensor<[0],f32>, !torch.list<int> -> !torch.vtensor<[1,0],f32>
  return %1 : !torch.vtensor<[1,0],f32>
}
func.func @main() -> tensor<1x0xf32> {
  %cst = arith.constant dense<> : tensor<0xf32>
  %0 = torch_c.from_builtin_tensor %cst : tensor<0xf32> -> !torch.vtensor<[0],f32>
  %1 = call @kernel(%0) : (!torch.vtensor<[0],f32>) -> !torch.vtensor<[1,0],f32>
  %2 = torch_c.to_builtin_tensor %1 : !torch.vtensor<[1,0],f32> -> tensor<1x0xf32>
  return %2 : tensor<1x0xf32>
}
