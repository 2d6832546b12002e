// wrong-result  torch-decompose-complex-ops to convert-torch-to-linalg
// result 0 is 4x4x2xi16, expected 4x8x2xi16
//
// A view that joins or regroups dynamic sizes takes them to match one for one.
// A view keeps all elements, in the sizes that it is given.
//
// target: torch-linalg
// signature: wrong-result torch-decompose-complex-ops to convert-torch-to-linalg
// symptom: wrong-result torch-decompose-complex-ops to convert-torch-to-arith
// features: torch.aten._unsafe_view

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

func.func @kernel(%arg0: !torch.vtensor<[4,?,?,2],si16>, %arg1: !torch.vtensor<[2,4,?,?,2],si16>) -> (!torch.vtensor<[4,?,2],si16>, !torch.vtensor<[2,4,?,2],si16>) {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.aten.flatten.using_ints %arg0, %int1, %int2 : !torch.vtensor<[4,?,?,2],si16>, !torch.int, !torch.int -> !torch.vtensor<[4,?,2],si16>
  %int2_0 = torch.constant.int 2
  %int-4 = torch.constant.int -4
  %1 = torch.aten.select.int %arg1, %int2_0, %int-4 : !torch.vtensor<[2,4,?,?,2],si16>, !torch.int, !torch.int -> !torch.vtensor<[2,4,?,2],si16>
  return %0, %1 : !torch.vtensor<[4,?,2],si16>, !torch.vtensor<[2,4,?,2],si16>
}
func.func @main() -> (tensor<4x?x2xi16>, tensor<2x4x?x2xi16>) {
  %cst = arith.constant dense<[[[[1, 2], [3, 4]], [[5, 6], [7, 8]], [[9, 10], [11, 12]], [[13, 14], [15, 16]]], [[[17, 18], [19, 20]], [[21, 22], [23, 24]], [[25, 26], [27, 28]], [[29, 30], [31, 32]]], [[[33, 34], [35, 36]], [[37, 38], [39, 40]], [[41, 42], [43, 44]], [[45, 46], [47, 48]]], [[[49, 50], [51, 52]], [[53, 54], [55, 56]], [[57, 58], [59, 60]], [[61, 62], [63, 64]]]]> : tensor<4x4x2x2xi16>
  %cast = tensor.cast %cst : tensor<4x4x2x2xi16> to tensor<4x?x?x2xi16>
  %0 = torch_c.from_builtin_tensor %cast : tensor<4x?x?x2xi16> -> !torch.vtensor<[4,?,?,2],si16>
  %cst_0 = arith.constant dense<[[[[[1, 2], [3, 4]], [[5, 6], [7, 8]], [[9, 10], [11, 12]], [[13, 14], [15, 16]]], [[[17, 18], [19, 20]], [[21, 22], [23, 24]], [[25, 26], [27, 28]], [[29, 30], [31, 32]]], [[[33, 34], [35, 36]], [[37, 38], [39, 40]], [[41, 42], [43, 44]], [[45, 46], [47, 48]]], [[[49, 50], [51, 52]], [[53, 54], [55, 56]], [[57, 58], [59, 60]], [[61, 62], [63, 64]]]], [[[[65, 66], [67, 68]], [[69, 70], [71, 72]], [[73, 74], [75, 76]], [[77, 78], [79, 80]]], [[[81, 82], [83, 84]], [[85, 86], [87, 88]], [[89, 90], [91, 92]], [[93, 94], [95, 96]]], [[[97, 98], [99, 100]], [[101, 102], [103, 104]], [[105, 106], [107, 108]], [[109, 110], [111, 112]]], [[[113, 114], [115, 116]], [[117, 118], [119, 120]], [[121, 122], [123, 124]], [[125, 126], [127, 128]]]]]> : tensor<2x4x4x2x2xi16>
  %cast_1 = tensor.cast %cst_0 : tensor<2x4x4x2x2xi16> to tensor<2x4x?x?x2xi16>
  %1 = torch_c.from_builtin_tensor %cast_1 : tensor<2x4x?x?x2xi16> -> !torch.vtensor<[2,4,?,?,2],si16>
  %2:2 = call @kernel(%0, %1) : (!torch.vtensor<[4,?,?,2],si16>, !torch.vtensor<[2,4,?,?,2],si16>) -> (!torch.vtensor<[4,?,2],si16>, !torch.vtensor<[2,4,?,2],si16>)
  %3 = torch_c.to_builtin_tensor %2#0 : !torch.vtensor<[4,?,2],si16> -> tensor<4x?x2xi16>
  %4 = torch_c.to_builtin_tensor %2#1 : !torch.vtensor<[2,4,?,2],si16> -> tensor<2x4x?x2xi16>
  return %3, %4 : tensor<4x?x2xi16>, tensor<2x4x?x2xi16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<4x?x2xi16>, tensor<2x4x?x2xi16>)
  call @check0(%results#0) : (tensor<4x?x2xi16>) -> ()
  call @check1(%results#1) : (tensor<2x4x?x2xi16>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<4x?x2xi16>) {
  %wants = arith.constant dense<[[[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12], [13, 14], [15, 16]], [[17, 18], [19, 20], [21, 22], [23, 24], [25, 26], [27, 28], [29, 30], [31, 32]], [[33, 34], [35, 36], [37, 38], [39, 40], [41, 42], [43, 44], [45, 46], [47, 48]], [[49, 50], [51, 52], [53, 54], [55, 56], [57, 58], [59, 60], [61, 62], [63, 64]]]> : tensor<4x8x2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 4 : index
  %size1 = arith.constant 8 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<4x?x2xi16>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 1 of result 0: "}> : () -> ()
    "vector.print"(%dim1) : (index) -> ()
  }
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<4x?x2xi16>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<4x8x2xi16>
        %same = arith.cmpi eq, %got, %want : i16
        scf.if %same {} else {
          "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
          "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%got) : (i16) -> ()
        }
      }
    }
  }
  return
}

func.func @check1(%result: tensor<2x4x?x2xi16>) {
  %wants = arith.constant dense<[[[[1, 2], [3, 4]], [[17, 18], [19, 20]], [[33, 34], [35, 36]], [[49, 50], [51, 52]]], [[[65, 66], [67, 68]], [[81, 82], [83, 84]], [[97, 98], [99, 100]], [[113, 114], [115, 116]]]]> : tensor<2x4x2x2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 4 : index
  %size2 = arith.constant 2 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<2x4x?x2xi16>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 2 of result 1: "}> : () -> ()
    "vector.print"(%dim2) : (index) -> ()
  }
  %size3 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<2x4x?x2xi16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<2x4x2x2xi16>
          %same = arith.cmpi eq, %got, %want : i16
          scf.if %same {} else {
            "vector.print"() <{stringLiteral = "mismatch in result 1 (position, then value): "}> : () -> ()
            "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i3) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%got) : (i16) -> ()
          }
        }
      }
    }
  }
  return
}
