// wrong-result  tm-tensor-bufferize,tm-tensor-to-loops
// result 0 differs in 1 of 1 elements, first at [0, 0, 0]: expected [34.634144, 34.635056], got 35
//
// Attention ignores its scale. scaled_dot_product_attention multiplies its
// scores by scale, if that is given.
//
// tuning: --torch-decompose-complex-ops=legal-ops=aten.scaled_dot_product_attention
// target: torch-linalg
// signature: wrong-result tm-tensor-bufferize,tm-tensor-to-loops

// XFAIL: *
// REQUIRES: torch
// RUN: torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops{legal-ops=aten.scaled_dot_product_attention}),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg),func.func(canonicalize),func.func(convert-torch-to-scf),func.func(convert-torch-to-arith),func.func(convert-torch-to-tensor),convert-torch-conversion-to-mlprogram,func.func(memref-expand),func.func(canonicalize),func.func(resolve-shaped-type-result-dims),func.func(cse),torch-func-backend-type-conversion,func.func(canonicalize),func.func(torch-finalizing-backend-type-conversion),func.func(tm-tensor-bufferize,tm-tensor-to-loops))' \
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

func.func @kernel(%arg0: !torch.vtensor<[1,1,4],f32>, %arg1: !torch.vtensor<[1,2,4],f32>, %arg2: !torch.vtensor<[1,2,1],f32>) -> !torch.vtensor<[1,1,1],f32> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %none = torch.constant.none
  %float1.000000e-03 = torch.constant.float 1.000000e-03
  %0 = torch.aten.scaled_dot_product_attention %arg0, %arg1, %arg2, %none, %float0.000000e00, %false, %float1.000000e-03, %false : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.float, !torch.bool -> !torch.vtensor<[1,1,1],f32>
  return %0 : !torch.vtensor<[1,1,1],f32>
}
func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<[[[3.300000e+01, 3.400000e+01, 3.500000e+01, 3.600000e+01]]]> : tensor<1x1x4xf32>
  %0 = torch_c.from_builtin_tensor %cst : tensor<1x1x4xf32> -> !torch.vtensor<[1,1,4],f32>
  %cst_0 = arith.constant dense<[[[2.700000e+01, 2.800000e+01, 2.900000e+01, 3.000000e+01], [3.100000e+01, 3.200000e+01, 3.300000e+01, 3.400000e+01]]]> : tensor<1x2x4xf32>
  %1 = torch_c.from_builtin_tensor %cst_0 : tensor<1x2x4xf32> -> !torch.vtensor<[1,2,4],f32>
  %cst_1 = arith.constant dense<[[[3.400000e+01], [3.500000e+01]]]> : tensor<1x2x1xf32>
  %2 = torch_c.from_builtin_tensor %cst_1 : tensor<1x2x1xf32> -> !torch.vtensor<[1,2,1],f32>
  %3 = call @kernel(%0, %1, %2) : (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,1],f32>) -> !torch.vtensor<[1,1,1],f32>
  %4 = torch_c.to_builtin_tensor %3 : !torch.vtensor<[1,1,1],f32> -> tensor<1x1x1xf32>
  return %4 : tensor<1x1x1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1xf32>)
  call @check0(%results#0) : (tensor<1x1x1xf32>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<1x1x1xf32>) {
  %wants = arith.constant dense<34.6341438> : tensor<1x1x1xf32>
  %limits = arith.constant dense<34.6350555> : tensor<1x1x1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xf32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xf32>
        %got_bits = arith.bitcast %got : f32 to i32
        %want_bits = arith.bitcast %want : f32 to i32
        %same = arith.cmpi eq, %got_bits, %want_bits : i32
        %limit = tensor.extract %limits[%i0, %i1, %i2] : tensor<1x1x1xf32>
        %limit_bits = arith.bitcast %limit : f32 to i32
        %is_range = arith.cmpi ne, %want_bits, %limit_bits : i32
        %above = arith.cmpf oge, %got, %want : f32
        %below = arith.cmpf ole, %got, %limit : f32
        %between = arith.andi %above, %below : i1
        %in_range = arith.andi %is_range, %between : i1
        %or_in_range = arith.ori %same, %in_range : i1
        scf.if %or_in_range {} else {
          "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
          "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
          "vector.print"(%got) : (f32) -> ()
        }
      }
    }
  }
  return
}
