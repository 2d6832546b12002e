// crash  canonicalize / fold
// died of signal 11 (Segmentation fault)
//
// The fold of a constant's slice runs past its end, if the step does not divide
// its length. Valid IR must not crash the compiler.
//
// target: torch-tosa
// signature: crash fold in canonicalize
// symptom: crash DecomposeAten_UnsafeViewOp on torch.aten._unsafe_view

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants{extra-library=}),func.func(canonicalize{cse-between-iterations=false    max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true}))'

func.func @kernel() -> !torch.vtensor<[1,1],si32> {
  %0 = torch.vtensor.literal(dense<[[1], [2]]> : tensor<2x1xsi32>) : !torch.vtensor<[2,1],si32>
  %int0 = torch.constant.int 0
  %int0_0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %1 = torch.aten.slice.Tensor %0, %int0, %int0_0, %int2, %int3 : !torch.vtensor<[2,1],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,1],si32>
  return %1 : !torch.vtensor<[1,1],si32>
}
func.func @main() -> tensor<1x1xi32> {
  %0 = call @kernel() : () -> !torch.vtensor<[1,1],si32>
  %1 = torch_c.to_builtin_tensor %0 : !torch.vtensor<[1,1],si32> -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}
