// wrong-result  torch-decompose-complex-ops to convert-torch-to-arith
// introduces undefined behaviour: cf.assert: failed: mismatching contracting dimension
//
// A view that joins or regroups dynamic sizes takes them to match one for one.
// A view keeps all elements, in the sizes that it is given.
//
// target: torch-linalg
// signature: wrong-result torch-decompose-complex-ops to convert-torch-to-arith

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

func.func @kernel(%arg0: !torch.vtensor<[?,?],f64>, %arg1: !torch.vtensor<[3,?,?],f64>) -> (!torch.vtensor<[3,?],f64>, !torch.vtensor<[4,?],f64>) {
  %int2 = torch.constant.int 2
  %int-3 = torch.constant.int -3
  %0 = torch.aten.select.int %arg1, %int2, %int-3 : !torch.vtensor<[3,?,?],f64>, !torch.int, !torch.int -> !torch.vtensor<[3,?],f64>
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int4, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.aten._unsafe_view %arg0, %1 : !torch.vtensor<[?,?],f64>, !torch.list<int> -> !torch.vtensor<[4,?],f64>
  return %0, %2 : !torch.vtensor<[3,?],f64>, !torch.vtensor<[4,?],f64>
}
func.func @main() -> (tensor<3x?xf64>, tensor<4x?xf64>) {
  %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf64>
  %cast = tensor.cast %cst : tensor<2x2xf64> to tensor<?x?xf64>
  %0 = torch_c.from_builtin_tensor %cast : tensor<?x?xf64> -> !torch.vtensor<[?,?],f64>
  %cst_0 = arith.constant dense<[[[1.000000e+00, 2.000000e+00, 3.000000e+00]], [[4.000000e+00, 5.000000e+00, 6.000000e+00]], [[7.000000e+00, 8.000000e+00, 9.000000e+00]]]> : tensor<3x1x3xf64>
  %cast_1 = tensor.cast %cst_0 : tensor<3x1x3xf64> to tensor<3x?x?xf64>
  %1 = torch_c.from_builtin_tensor %cast_1 : tensor<3x?x?xf64> -> !torch.vtensor<[3,?,?],f64>
  %2:2 = call @kernel(%0, %1) : (!torch.vtensor<[?,?],f64>, !torch.vtensor<[3,?,?],f64>) -> (!torch.vtensor<[3,?],f64>, !torch.vtensor<[4,?],f64>)
  %3 = torch_c.to_builtin_tensor %2#0 : !torch.vtensor<[3,?],f64> -> tensor<3x?xf64>
  %4 = torch_c.to_builtin_tensor %2#1 : !torch.vtensor<[4,?],f64> -> tensor<4x?xf64>
  return %3, %4 : tensor<3x?xf64>, tensor<4x?xf64>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<3x?xf64>, tensor<4x?xf64>)
  call @check0(%results#0) : (tensor<3x?xf64>) -> ()
  call @check1(%results#1) : (tensor<4x?xf64>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<3x?xf64>) {
  %wants = arith.constant dense<[[1.000000e+00], [4.000000e+00], [7.000000e+00]]> : tensor<3x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  %size1 = arith.constant 1 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<3x?xf64>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 1 of result 0: "}> : () -> ()
    "vector.print"(%dim1) : (index) -> ()
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<3x?xf64>
      %want = tensor.extract %wants[%i0, %i1] : tensor<3x1xf64>
      %got_bits = arith.bitcast %got : f64 to i64
      %want_bits = arith.bitcast %want : f64 to i64
      %same = arith.cmpi eq, %got_bits, %want_bits : i64
      scf.if %same {} else {
        "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
        "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
        "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
        "vector.print"(%got) : (f64) -> ()
      }
    }
  }
  return
}

func.func @check1(%result: tensor<4x?xf64>) {
  %wants = arith.constant dense<[[1.000000e+00], [2.000000e+00], [3.000000e+00], [4.000000e+00]]> : tensor<4x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 4 : index
  %size1 = arith.constant 1 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<4x?xf64>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 1 of result 1: "}> : () -> ()
    "vector.print"(%dim1) : (index) -> ()
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<4x?xf64>
      %want = tensor.extract %wants[%i0, %i1] : tensor<4x1xf64>
      %got_bits = arith.bitcast %got : f64 to i64
      %want_bits = arith.bitcast %want : f64 to i64
      %same = arith.cmpi eq, %got_bits, %want_bits : i64
      scf.if %same {} else {
        "vector.print"() <{stringLiteral = "mismatch in result 1 (position, then value): "}> : () -> ()
        "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
        "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
        "vector.print"(%got) : (f64) -> ()
      }
    }
  }
  return
}
