// crash  torch-decompose-complex-ops / DecomposeAtenSelectIntOp on torch.aten.select.int
// died of signal 11 (Segmentation fault)
//
// The fold of a constant's slice runs past its end, if the step does not divide
// its length. Valid IR must not crash the compiler.
//
// target: torch-tosa
// signature: crash DecomposeAtenSelectIntOp on torch.aten.select.int

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants{extra-library=}),func.func(canonicalize{cse-between-iterations=false    max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true}),func.func(torch-decompose-complex-ops))'

func.func @kernel() -> !torch.vtensor<[3],si16> {
  %0 = torch.vtensor.literal(dense<[[[[[3, 3, 3], [9, 5, 4], [6, -3, 3], [2, -5, -6]]], [[[-3, 2, 1], [-3, -7, 3], [-3, 9, 8], [-4, 3, 7]]]]]> : tensor<1x2x1x4x3xsi16>) : !torch.vtensor<[1,2,1,4,3],si16>
  %int-5 = torch.constant.int -5
  %int0 = torch.constant.int 0
  %1 = torch.aten.select.int %0, %int-5, %int0 : !torch.vtensor<[1,2,1,4,3],si16>, !torch.int, !torch.int -> !torch.vtensor<[2,1,4,3],si16>
  %int0_0 = torch.constant.int 0
  %int3 = torch.constant.int 3
  %2 = torch.aten.flatten.using_ints %1, %int0_0, %int3 : !torch.vtensor<[2,1,4,3],si16>, !torch.int, !torch.int -> !torch.vtensor<[24],si16>
  %int-1 = torch.constant.int -1
  %int15 = torch.constant.int 15
  %int-2 = torch.constant.int -2
  %int3_1 = torch.constant.int 3
  %3 = torch.aten.slice.Tensor %2, %int-1, %int15, %int-2, %int3_1 : !torch.vtensor<[24],si16>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3],si16>
  return %3 : !torch.vtensor<[3],si16>
}
func.func @main() -> tensor<3xi16> {
  %0 = call @kernel() : () -> !torch.vtensor<[3],si16>
  %1 = torch_c.to_builtin_tensor %0 : !torch.vtensor<[3],si16> -> tensor<3xi16>
  return %1 : tensor<3xi16>
}
