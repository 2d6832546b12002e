// crash  torch-decompose-complex-ops / DecomposeAten_UnsafeViewOp on torch.aten._unsafe_view
// died of signal 11 (Segmentation fault)
//
// The fold of a constant's slice runs past its end, if the step does not divide
// its length. Valid IR must not crash the compiler.
//
// target: torch-linalg
// signature: crash DecomposeAten_UnsafeViewOp on torch.aten._unsafe_view

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops))'

func.func @kernel() -> !torch.vtensor<[4,4,1],bf16> {
  %0 = torch.vtensor.literal(dense<[[1.500000e+00, 1.000000e+00, -1.500000e+00, -3.000000e+00], [1.500000e+00, 1.250000e+00, -1.250000e+00, -1.500000e+00], [2.250000e+00, -5.000000e-01, -2.500000e-01, -1.250000e+00], [3.000000e+00, -2.000000e+00, -1.750000e+00, -1.000000e+00]]> : tensor<4x4xbf16>) : !torch.vtensor<[4,4],bf16>
  %int4 = torch.constant.int 4
  %int4_0 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int4, %int4_0, %int1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.aten._unsafe_view %0, %1 : !torch.vtensor<[4,4],bf16>, !torch.list<int> -> !torch.vtensor<[4,4,1],bf16>
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %int1_1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %3 = torch.aten.slice.Tensor %2, %int2, %int0, %int1_1, %int3 : !torch.vtensor<[4,4,1],bf16>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,4,1],bf16>
  return %3 : !torch.vtensor<[4,4,1],bf16>
}
func.func @main() -> tensor<4x4x1xbf16> {
  %0 = call @kernel() : () -> !torch.vtensor<[4,4,1],bf16>
  %1 = torch_c.to_builtin_tensor %0 : !torch.vtensor<[4,4,1],bf16> -> tensor<4x4x1xbf16>
  return %1 : tensor<4x4x1xbf16>
}
