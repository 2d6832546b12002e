// wrong-result  tm-tensor-bufferize,tm-tensor-to-loops
// result 0 differs in 4 of 8 elements, first at [0, 0, 0]: expected [4.0664062, 6.1445312], got 0
//
// Attention does not broadcast a mask over the queries. The mask of
// scaled_dot_product_attention is broadcast to the shape of the scores.
//
// target: torch-linalg
// signature: wrong-result tm-tensor-bufferize,tm-tensor-to-loops

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg),func.func(canonicalize),func.func(convert-torch-to-scf),func.func(convert-torch-to-arith),func.func(convert-torch-to-tensor),convert-torch-conversion-to-mlprogram,func.func(memref-expand),func.func(canonicalize),func.func(resolve-shaped-type-result-dims),func.func(cse),torch-func-backend-type-conversion,func.func(canonicalize),func.func(torch-finalizing-backend-type-conversion),func.func(tm-tensor-bufferize,tm-tensor-to-loops))' \
// RUN:   --allow-unregistered-dialect \
// RUN: | mlir-opt --convert-elementwise-to-linalg --inline=default-pipeline= \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map copy-before-write copy-before-write' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN:   --allow-unregistered-dialect \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: !torch.vtensor<[1,4,2],f16>, %arg1: !torch.vtensor<[1,1,3],i1>, %arg2: !torch.vtensor<[1,3,2],f16>, %arg3: !torch.vtensor<[1,3,2],f16>) -> !torch.vtensor<[1,4,2],f16> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %false_0 = torch.constant.bool false
  %0 = torch.aten.scaled_dot_product_attention %arg0, %arg3, %arg2, %arg1, %float0.000000e00, %false, %float1.000000e00, %false_0 : !torch.vtensor<[1,4,2],f16>, !torch.vtensor<[1,3,2],f16>, !torch.vtensor<[1,3,2],f16>, !torch.vtensor<[1,1,3],i1>, !torch.float, !torch.bool, !torch.float, !torch.bool -> !torch.vtensor<[1,4,2],f16>
  return %0 : !torch.vtensor<[1,4,2],f16>
}
func.func @main() -> tensor<1x4x2xf16> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00]]]> : tensor<1x4x2xf16>
  %0 = torch_c.from_builtin_tensor %cst : tensor<1x4x2xf16> -> !torch.vtensor<[1,4,2],f16>
  %cst_0 = arith.constant dense<[[[true, false, true]]]> : tensor<1x1x3xi1>
  %1 = torch_c.from_builtin_tensor %cst_0 : tensor<1x1x3xi1> -> !torch.vtensor<[1,1,3],i1>
  %cst_1 = arith.constant dense<[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]]> : tensor<1x3x2xf16>
  %2 = torch_c.from_builtin_tensor %cst_1 : tensor<1x3x2xf16> -> !torch.vtensor<[1,3,2],f16>
  %cst_2 = arith.constant dense<[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]]> : tensor<1x3x2xf16>
  %3 = torch_c.from_builtin_tensor %cst_2 : tensor<1x3x2xf16> -> !torch.vtensor<[1,3,2],f16>
  %4 = call @kernel(%0, %1, %2, %3) : (!torch.vtensor<[1,4,2],f16>, !torch.vtensor<[1,1,3],i1>, !torch.vtensor<[1,3,2],f16>, !torch.vtensor<[1,3,2],f16>) -> !torch.vtensor<[1,4,2],f16>
  %5 = torch_c.to_builtin_tensor %4 : !torch.vtensor<[1,4,2],f16> -> tensor<1x4x2xf16>
  return %5 : tensor<1x4x2xf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x4x2xf16>)
  call @check0(%results#0) : (tensor<1x4x2xf16>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<1x4x2xf16>) {
  %wants = arith.constant dense<[[[4.066410e+00, 4.878910e+00], [3.160160e+00, 3.792970e+00], [2.615230e+00, 3.138670e+00], [2.031250e+00, 2.437500e+00]]]> : tensor<1x4x2xf16>
  %limits = arith.constant dense<[[[6.144530e+00, 7.371090e+00], [7.894530e+00, 9.476560e+00], [9.531250e+00, 1.143750e+01], [1.225780e+01, 1.471090e+01]]]> : tensor<1x4x2xf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 4 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x4x2xf16>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x4x2xf16>
        %got_bits = arith.bitcast %got : f16 to i16
        %want_bits = arith.bitcast %want : f16 to i16
        %same = arith.cmpi eq, %got_bits, %want_bits : i16
        %limit = tensor.extract %limits[%i0, %i1, %i2] : tensor<1x4x2xf16>
        %limit_bits = arith.bitcast %limit : f16 to i16
        %is_range = arith.cmpi ne, %want_bits, %limit_bits : i16
        %above = arith.cmpf oge, %got, %want : f16
        %below = arith.cmpf ole, %got, %limit : f16
        %between = arith.andi %above, %below : i1
        %in_range = arith.andi %is_range, %between : i1
        %or_in_range = arith.ori %same, %in_range : i1
        scf.if %or_in_range {} else {
          "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
          "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%got) : (f16) -> ()
        }
      }
    }
  }
  return
}
