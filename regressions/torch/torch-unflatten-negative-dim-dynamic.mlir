// wrong-result  canonicalize to convert-torch-to-arith
// result 0 is 2x2x1x1xbf16, expected 2x1x2x1xbf16
//
// An unflatten into a size of 1 is turned into an unsqueeze at the same
// negative dim, which is one place off. unflatten puts the given sizes in the
// place of dimension dim.
//
// target: torch-linalg
// signature: wrong-result canonicalize to convert-torch-to-arith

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

func.func @kernel(%arg0: !torch.vtensor<[?,?,?],bf16>, %arg1: !torch.int) -> !torch.vtensor<[?,1,?,?],bf16> {
  %int-3 = torch.constant.int -3
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %arg1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.unflatten.int %arg0, %int-3, %0 : !torch.vtensor<[?,?,?],bf16>, !torch.int, !torch.list<int> -> !torch.vtensor<[?,1,?,?],bf16>
  return %1 : !torch.vtensor<[?,1,?,?],bf16>
}
func.func @main() -> tensor<?x1x?x?xbf16> {
  %cst = arith.constant dense<[[[1.000000e+00], [2.000000e+00]], [[3.000000e+00], [4.000000e+00]]]> : tensor<2x2x1xbf16>
  %cast = tensor.cast %cst : tensor<2x2x1xbf16> to tensor<?x?x?xbf16>
  %0 = torch_c.from_builtin_tensor %cast : tensor<?x?x?xbf16> -> !torch.vtensor<[?,?,?],bf16>
  %c2_i64 = arith.constant 2 : i64
  %1 = torch_c.from_i64 %c2_i64
  %2 = call @kernel(%0, %1) : (!torch.vtensor<[?,?,?],bf16>, !torch.int) -> !torch.vtensor<[?,1,?,?],bf16>
  %3 = torch_c.to_builtin_tensor %2 : !torch.vtensor<[?,1,?,?],bf16> -> tensor<?x1x?x?xbf16>
  return %3 : tensor<?x1x?x?xbf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x1x?x?xbf16>)
  call @check0(%results#0) : (tensor<?x1x?x?xbf16>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<?x1x?x?xbf16>) {
  %wants = arith.constant dense<[[[[1.000000e+00], [2.000000e+00]]], [[[3.000000e+00], [4.000000e+00]]]]> : tensor<2x1x2x1xbf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x1x?x?xbf16>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 0 of result 0: "}> : () -> ()
    "vector.print"(%dim0) : (index) -> ()
  }
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<?x1x?x?xbf16>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 2 of result 0: "}> : () -> ()
    "vector.print"(%dim2) : (index) -> ()
  }
  %size3 = arith.constant 1 : index
  %d3 = arith.constant 3 : index
  %dim3 = tensor.dim %result, %d3 : tensor<?x1x?x?xbf16>
  %differs3 = arith.cmpi ne, %dim3, %size3 : index
  scf.if %differs3 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 3 of result 0: "}> : () -> ()
    "vector.print"(%dim3) : (index) -> ()
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<?x1x?x?xbf16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<2x1x2x1xbf16>
          %got_bits = arith.bitcast %got : bf16 to i16
          %want_bits = arith.bitcast %want : bf16 to i16
          %same = arith.cmpi eq, %got_bits, %want_bits : i16
          scf.if %same {} else {
            "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
            "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i3) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%got) : (bf16) -> ()
          }
        }
      }
    }
  }
  return
}
