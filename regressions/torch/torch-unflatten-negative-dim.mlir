// wrong-result  canonicalize / unnamed pattern
// result 0 is 4x2x1xi1, expected 4x1x2xi1
//
// An unflatten into a size of 1 is turned into an unsqueeze at the same
// negative dim, which is one place off. unflatten puts the given sizes in the
// place of dimension dim.
//
// target: torch-linalg
// signature: wrong-result canonicalize
// symptom: wrong-result canonicalize to convert-torch-to-arith

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg),func.func(canonicalize),func.func(convert-torch-to-scf),func.func(convert-torch-to-arith),func.func(convert-torch-to-tensor),convert-torch-conversion-to-mlprogram,func.func(memref-expand),func.func(canonicalize),func.func(resolve-shaped-type-result-dims),func.func(cse),torch-func-backend-type-conversion,func.func(canonicalize),func.func(torch-finalizing-backend-type-conversion))' \
// RUN:   --allow-unregistered-dialect \
// RUN: | mlir-opt --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts --allow-unregistered-dialect \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: !torch.vtensor<[4,?],i1>) -> !torch.vtensor<[4,1,?],i1> {
  %int-2 = torch.constant.int -2
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int4, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.unflatten.int %arg0, %int-2, %0 : !torch.vtensor<[4,?],i1>, !torch.int, !torch.list<int> -> !torch.vtensor<[4,1,?],i1>
  return %1 : !torch.vtensor<[4,1,?],i1>
}
func.func @main() -> tensor<4x1x?xi1> {
  %cst = arith.constant dense<[[true, false], [true, false], [true, false], [true, false]]> : tensor<4x2xi1>
  %cast = tensor.cast %cst : tensor<4x2xi1> to tensor<4x?xi1>
  %0 = torch_c.from_builtin_tensor %cast : tensor<4x?xi1> -> !torch.vtensor<[4,?],i1>
  %1 = call @kernel(%0) : (!torch.vtensor<[4,?],i1>) -> !torch.vtensor<[4,1,?],i1>
  %2 = torch_c.to_builtin_tensor %1 : !torch.vtensor<[4,1,?],i1> -> tensor<4x1x?xi1>
  return %2 : tensor<4x1x?xi1>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<4x1x?xi1>)
  call @check0(%results#0) : (tensor<4x1x?xi1>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<4x1x?xi1>) {
  %wants = arith.constant dense<[[[true, false]], [[true, false]], [[true, false]], [[true, false]]]> : tensor<4x1x2xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 4 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<4x1x?xi1>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 2 of result 0: "}> : () -> ()
    "vector.print"(%dim2) : (index) -> ()
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<4x1x?xi1>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<4x1x2xi1>
        %same = arith.cmpi eq, %got, %want : i1
        scf.if %same {} else {
          "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
          "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%got) : (i1) -> ()
        }
      }
    }
  }
  return
}
