// wrong-result  tm-tensor-bufferize,tm-tensor-to-loops
// result 0 differs in 4 of 32 elements, first at [1, 0, 2, 0]: expected [15.996287, 16.003714], got 0
//
// Attention subtracts one maximum from the scores of all queries, so a row far
// below it is all 0. The softmax is over each query's own scores.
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

func.func @kernel(%arg0: !torch.vtensor<[2,4,4,4],f32>, %arg1: !torch.vtensor<[2,2,1,4],f32>, %arg2: !torch.vtensor<[1,4,4,1],f32>) -> !torch.vtensor<[2,4,4,1],f32> {
  %0 = torch.vtensor.literal(dense<[[[[1.100000e+01]], [[1.000000e+00]]], [[[1.600000e+01]], [[9.000000e+00]]]]> : tensor<2x2x1x1xf32>) : !torch.vtensor<[2,2,1,1],f32>
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %none = torch.constant.none
  %true = torch.constant.bool true
  %1 = torch.aten.scaled_dot_product_attention %arg0, %arg1, %0, %arg2, %float0.000000e00, %false, %none, %true : !torch.vtensor<[2,4,4,4],f32>, !torch.vtensor<[2,2,1,4],f32>, !torch.vtensor<[2,2,1,1],f32>, !torch.vtensor<[1,4,4,1],f32>, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[2,4,4,1],f32>
  return %1 : !torch.vtensor<[2,4,4,1],f32>
}
func.func @main() -> tensor<2x4x4x1xf32> {
  %cst = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00], [9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01]], [[1.700000e+01, 1.800000e+01, 1.900000e+01, 2.000000e+01], [2.100000e+01, 2.200000e+01, 2.300000e+01, 2.400000e+01], [2.500000e+01, 2.600000e+01, 2.700000e+01, 2.800000e+01], [2.900000e+01, 3.000000e+01, 3.100000e+01, 3.200000e+01]], [[3.300000e+01, 3.400000e+01, 3.500000e+01, 3.600000e+01], [3.700000e+01, 3.800000e+01, 3.900000e+01, 4.000000e+01], [4.100000e+01, 4.200000e+01, 4.300000e+01, 4.400000e+01], [4.500000e+01, 4.600000e+01, 4.700000e+01, 4.800000e+01]], [[4.900000e+01, 5.000000e+01, 5.100000e+01, 5.200000e+01], [5.300000e+01, 5.400000e+01, 5.500000e+01, 5.600000e+01], [5.700000e+01, 5.800000e+01, 5.900000e+01, 6.000000e+01], [-4.800000e+01, 1.600000e+01, -1.600000e+01, 3.200000e+01]]], [[[4.800000e+01, 3.200000e+01, 0.000000e+00, -3.200000e+01], [-3.200000e+01, 3.200000e+01, 0.000000e+00, 4.800000e+01], [-4.800000e+01, -1.600000e+01, 4.800000e+01, 4.800000e+01], [3.200000e+01, -1.600000e+01, -3.200000e+01, 0.000000e+00]], [[4.800000e+01, -4.800000e+01, -1.600000e+01, -4.800000e+01], [-4.800000e+01, 3.200000e+01, 0.000000e+00, -3.200000e+01], [-4.800000e+01, 3.200000e+01, 4.800000e+01, -3.200000e+01], [3.200000e+01, -4.800000e+01, 3.200000e+01, -3.200000e+01]], [[3.200000e+01, -4.800000e+01, 3.200000e+01, 3.200000e+01], [-3.200000e+01, -4.800000e+01, 0.000000e+00, 3.200000e+01], [0.000000e+00, 3.200000e+01, -4.800000e+01, -1.600000e+01], [3.200000e+01, 0.000000e+00, 1.600000e+01, -4.800000e+01]], [[1.600000e+01, -1.600000e+01, -4.800000e+01, 1.600000e+01], [0.000000e+00, -4.800000e+01, 0.000000e+00, -1.600000e+01], [1.600000e+01, 1.600000e+01, -1.600000e+01, -4.800000e+01], [0.000000e+00, 1.600000e+01, 4.800000e+01, -4.800000e+01]]]]> : tensor<2x4x4x4xf32>
  %0 = torch_c.from_builtin_tensor %cst : tensor<2x4x4x4xf32> -> !torch.vtensor<[2,4,4,4],f32>
  %cst_0 = arith.constant dense<[[[[-2.000000e+00, 0.000000e+00, 0.000000e+00, 2.000000e+00]], [[2.000000e+00, -1.000000e+00, 0.000000e+00, -2.000000e+00]]], [[[2.000000e+00, 2.000000e+00, -2.000000e+00, 1.000000e+00]], [[0.000000e+00, 2.000000e+00, 2.000000e+00, 0.000000e+00]]]]> : tensor<2x2x1x4xf32>
  %1 = torch_c.from_builtin_tensor %cst_0 : tensor<2x2x1x4xf32> -> !torch.vtensor<[2,2,1,4],f32>
  %cst_1 = arith.constant dense<[[[[1.000000e+00], [2.000000e+00], [3.000000e+00], [4.000000e+00]], [[5.000000e+00], [6.000000e+00], [7.000000e+00], [8.000000e+00]], [[9.000000e+00], [1.000000e+01], [1.100000e+01], [1.200000e+01]], [[1.300000e+01], [0xFF800000], [0.000000e+00], [0xFF800000]]]]> : tensor<1x4x4x1xf32>
  %2 = torch_c.from_builtin_tensor %cst_1 : tensor<1x4x4x1xf32> -> !torch.vtensor<[1,4,4,1],f32>
  %3 = call @kernel(%0, %1, %2) : (!torch.vtensor<[2,4,4,4],f32>, !torch.vtensor<[2,2,1,4],f32>, !torch.vtensor<[1,4,4,1],f32>) -> !torch.vtensor<[2,4,4,1],f32>
  %4 = torch_c.to_builtin_tensor %3 : !torch.vtensor<[2,4,4,1],f32> -> tensor<2x4x4x1xf32>
  return %4 : tensor<2x4x4x1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x4x4x1xf32>)
  call @check0(%results#0) : (tensor<2x4x4x1xf32>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<2x4x4x1xf32>) {
  %wants = arith.constant dense<[[[[10.9998703], [10.9997759], [10.9996815], [10.9995871]], [[10.9995031], [10.9993982], [10.9993143], [10.9992094]], [[0.999893844], [0.999884307], [0.999872863], [0.999861419]], [[0.999848067], [0.000000e+00], [0.999823272], [0.000000e+00]]], [[[15.9972639], [15.9981794], [15.9962873], [15.9978743]], [[15.9977369], [15.9979048], [15.9965315], [15.9968367]], [[8.999130e+00], [8.99907875], [8.999130e+00], [8.99959373]], [[8.99876976], [0.000000e+00], [8.99969673], [0.000000e+00]]]]> : tensor<2x4x4x1xf32>
  %limits = arith.constant dense<[[[[11.0001297], [11.0002241], [11.0003185], [11.0004129]], [[11.0004969], [11.0006018], [11.0006857], [11.0007906]], [[1.00010622], [1.00011575], [1.0001272], [1.00013864]], [[1.00015199], [0.000000e+00], [1.00017679], [0.000000e+00]]], [[[16.002737], [16.0018215], [16.0037136], [16.0021267]], [[16.002264], [16.0020962], [16.0034695], [16.0031643]], [[9.00086975], [9.00092124], [9.00086975], [9.00040626]], [[9.001230e+00], [0.000000e+00], [9.00030326], [0.000000e+00]]]]> : tensor<2x4x4x1xf32>
  %skips = arith.constant dense<[[[[false], [false], [false], [false]], [[false], [false], [false], [false]], [[false], [false], [false], [false]], [[false], [true], [false], [true]]], [[[false], [false], [false], [false]], [[false], [false], [false], [false]], [[false], [false], [false], [false]], [[false], [true], [false], [true]]]]> : tensor<2x4x4x1xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 4 : index
  %size2 = arith.constant 4 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<2x4x4x1xf32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<2x4x4x1xf32>
          %got_bits = arith.bitcast %got : f32 to i32
          %want_bits = arith.bitcast %want : f32 to i32
          %same = arith.cmpi eq, %got_bits, %want_bits : i32
          %limit = tensor.extract %limits[%i0, %i1, %i2, %i3] : tensor<2x4x4x1xf32>
          %limit_bits = arith.bitcast %limit : f32 to i32
          %is_range = arith.cmpi ne, %want_bits, %limit_bits : i32
          %above = arith.cmpf oge, %got, %want : f32
          %below = arith.cmpf ole, %got, %limit : f32
          %between = arith.andi %above, %below : i1
          %in_range = arith.andi %is_range, %between : i1
          %or_in_range = arith.ori %same, %in_range : i1
          %skip = tensor.extract %skips[%i0, %i1, %i2, %i3] : tensor<2x4x4x1xi1>
          %or_skip = arith.ori %or_in_range, %skip : i1
          scf.if %or_skip {} else {
            "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
            "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i3) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%got) : (f32) -> ()
          }
        }
      }
    }
  }
  return
}
