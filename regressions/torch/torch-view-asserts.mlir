// wrong-result  convert-torch-to-linalg on cf.assert
// introduces undefined behaviour: cf.assert: failed: mismatching contracting dimension
//
// A view that joins or regroups dynamic sizes takes them to match one for one.
// A view keeps all elements, in the sizes that it is given.
//
// target: torch-linalg
// signature: wrong-result convert-torch-to-linalg on cf.assert

// XFAIL: *
// REQUIRES: torch
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   torch-mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(torch-reduce-op-variants),func.func(canonicalize),func.func(torch-decompose-complex-ops),func.func(torch-recompose-complex-ops),func.func(canonicalize),func.func(torch-restructure-non-constant-axes),func.func(torch-fuse-quantized-ops),func.func(convert-torch-to-tmtensor),func.func(canonicalize),func.func(convert-torch-to-linalg),func.func(canonicalize),func.func(convert-torch-to-scf),func.func(convert-torch-to-arith),func.func(convert-torch-to-tensor),convert-torch-conversion-to-mlprogram,func.func(memref-expand),func.func(canonicalize),func.func(resolve-shaped-type-result-dims),func.func(cse),torch-func-backend-type-conversion,func.func(canonicalize),func.func(torch-finalizing-backend-type-conversion))' \
// RUN:   --allow-unregistered-dialect \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts --allow-unregistered-dialect \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: !torch.vtensor<[?,?,?,2],f32>, %arg1: !torch.int) -> !torch.vtensor<[?,?,2],f32> {
  %int16 = torch.constant.int 16
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %arg1, %int16, %int2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.view %arg0, %0 : !torch.vtensor<[?,?,?,2],f32>, !torch.list<int> -> !torch.vtensor<[?,?,2],f32>
  return %1 : !torch.vtensor<[?,?,2],f32>
}
func.func @main() -> tensor<?x?x2xf32> {
  %cst = arith.constant dense<[[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00], [9.000000e+00, 1.000000e+01], [1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01], [1.500000e+01, 1.600000e+01]], [[1.700000e+01, 1.800000e+01], [1.900000e+01, 2.000000e+01], [2.100000e+01, 2.200000e+01], [2.300000e+01, 2.400000e+01], [2.500000e+01, 2.600000e+01], [2.700000e+01, 2.800000e+01], [2.900000e+01, 3.000000e+01], [3.100000e+01, 3.200000e+01]]], [[[3.300000e+01, 3.400000e+01], [3.500000e+01, 3.600000e+01], [3.700000e+01, 3.800000e+01], [3.900000e+01, 4.000000e+01], [4.100000e+01, 4.200000e+01], [4.300000e+01, 4.400000e+01], [4.500000e+01, 4.600000e+01], [4.700000e+01, 4.800000e+01]], [[4.900000e+01, 5.000000e+01], [5.100000e+01, 5.200000e+01], [5.300000e+01, 5.400000e+01], [5.500000e+01, 5.600000e+01], [5.700000e+01, 5.800000e+01], [5.900000e+01, 6.000000e+01], [6.100000e+01, 6.200000e+01], [6.300000e+01, 6.400000e+01]]]]> : tensor<2x2x8x2xf32>
  %cast = tensor.cast %cst : tensor<2x2x8x2xf32> to tensor<?x?x?x2xf32>
  %0 = torch_c.from_builtin_tensor %cast : tensor<?x?x?x2xf32> -> !torch.vtensor<[?,?,?,2],f32>
  %c2_i64 = arith.constant 2 : i64
  %1 = torch_c.from_i64 %c2_i64
  %2 = call @kernel(%0, %1) : (!torch.vtensor<[?,?,?,2],f32>, !torch.int) -> !torch.vtensor<[?,?,2],f32>
  %3 = torch_c.to_builtin_tensor %2 : !torch.vtensor<[?,?,2],f32> -> tensor<?x?x2xf32>
  return %3 : tensor<?x?x2xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x?x2xf32>)
  call @check0(%results#0) : (tensor<?x?x2xf32>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<?x?x2xf32>) {
  %wants = arith.constant dense<[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00], [9.000000e+00, 1.000000e+01], [1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01], [1.500000e+01, 1.600000e+01], [1.700000e+01, 1.800000e+01], [1.900000e+01, 2.000000e+01], [2.100000e+01, 2.200000e+01], [2.300000e+01, 2.400000e+01], [2.500000e+01, 2.600000e+01], [2.700000e+01, 2.800000e+01], [2.900000e+01, 3.000000e+01], [3.100000e+01, 3.200000e+01]], [[3.300000e+01, 3.400000e+01], [3.500000e+01, 3.600000e+01], [3.700000e+01, 3.800000e+01], [3.900000e+01, 4.000000e+01], [4.100000e+01, 4.200000e+01], [4.300000e+01, 4.400000e+01], [4.500000e+01, 4.600000e+01], [4.700000e+01, 4.800000e+01], [4.900000e+01, 5.000000e+01], [5.100000e+01, 5.200000e+01], [5.300000e+01, 5.400000e+01], [5.500000e+01, 5.600000e+01], [5.700000e+01, 5.800000e+01], [5.900000e+01, 6.000000e+01], [6.100000e+01, 6.200000e+01], [6.300000e+01, 6.400000e+01]]]> : tensor<2x16x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x?x2xf32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 0 of result 0: "}> : () -> ()
    "vector.print"(%dim0) : (index) -> ()
  }
  %size1 = arith.constant 16 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<?x?x2xf32>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 1 of result 0: "}> : () -> ()
    "vector.print"(%dim1) : (index) -> ()
  }
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<?x?x2xf32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x16x2xf32>
        %got_bits = arith.bitcast %got : f32 to i32
        %want_bits = arith.bitcast %want : f32 to i32
        %same = arith.cmpi eq, %got_bits, %want_bits : i32
        scf.if %same {} else {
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
