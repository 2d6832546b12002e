// invalid-ir  canonicalize / unnamed pattern on torch.aten.unflatten.int
// 'torch.tensor_static_info_cast' op operand type '!torch.vtensor<[2,1],si32>' and result type '!torch.vtensor<[1,2],si32>' are cast incompatible
//
// An unflatten into a size of 1 is turned into an unsqueeze at the same
// negative dim, which is one place off. unflatten puts the given sizes in the
// place of dimension dim.
//
// target: torch-tosa
// signature: invalid-ir unnamed pattern on torch.aten.unflatten.int in canonicalize

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants{extra-library=}),func.func(canonicalize{cse-between-iterations=false    max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true}))'

func.func @kernel(%arg0: !torch.vtensor<[2],si32>) -> !torch.vtensor<[1,2],si32> {
  %int-1 = torch.constant.int -1
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.unflatten.int %arg0, %int-1, %0 : !torch.vtensor<[2],si32>, !torch.int, !torch.list<int> -> !torch.vtensor<[1,2],si32>
  return %1 : !torch.vtensor<[1,2],si32>
}
