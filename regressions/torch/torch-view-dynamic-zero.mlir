// wrong-result  convert-torch-to-linalg on arith.divsi
// introduces undefined behaviour: arith.divsi: division by zero
//
// A view with a dynamic size of 0 divides by it. A view of a tensor with no
// elements is defined.
//
// target: torch-linalg
// signature: wrong-result convert-torch-to-linalg on arith.divsi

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

func.func @kernel(%arg0: !torch.vtensor<[6,?,2],f64>) -> !torch.vtensor<[1,2,3,?],f64> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int1_0 = torch.constant.int 1
  %0 = torch.aten.size.int %arg0, %int1_0 : !torch.vtensor<[6,?,2],f64>, !torch.int -> !torch.int
  %1 = torch.prim.ListConstruct %int1, %int2, %int3, %0 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.aten.view %arg0, %1 : !torch.vtensor<[6,?,2],f64>, !torch.list<int> -> !torch.vtensor<[1,2,3,?],f64>
  return %2 : !torch.vtensor<[1,2,3,?],f64>
}
func.func @main() -> tensor<1x2x3x?xf64> {
  %cst = arith.constant dense<> : tensor<6x0x2xf64>
  %cast = tensor.cast %cst : tensor<6x0x2xf64> to tensor<6x?x2xf64>
  %0 = torch_c.from_builtin_tensor %cast : tensor<6x?x2xf64> -> !torch.vtensor<[6,?,2],f64>
  %1 = call @kernel(%0) : (!torch.vtensor<[6,?,2],f64>) -> !torch.vtensor<[1,2,3,?],f64>
  %2 = torch_c.to_builtin_tensor %1 : !torch.vtensor<[1,2,3,?],f64> -> tensor<1x2x3x?xf64>
  return %2 : tensor<1x2x3x?xf64>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x3x?xf64>)
  call @check0(%results#0) : (tensor<1x2x3x?xf64>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<1x2x3x?xf64>) {
  %wants = arith.constant dense<> : tensor<1x2x3x0xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 3 : index
  %size3 = arith.constant 0 : index
  %d3 = arith.constant 3 : index
  %dim3 = tensor.dim %result, %d3 : tensor<1x2x3x?xf64>
  %differs3 = arith.cmpi ne, %dim3, %size3 : index
  scf.if %differs3 {
    "vector.print"() <{stringLiteral = "mismatch in dimension 3 of result 0: "}> : () -> ()
    "vector.print"(%dim3) : (index) -> ()
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x2x3x?xf64>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x2x3x0xf64>
          %got_bits = arith.bitcast %got : f64 to i64
          %want_bits = arith.bitcast %want : f64 to i64
          %same = arith.cmpi eq, %got_bits, %want_bits : i64
          scf.if %same {} else {
            "vector.print"() <{stringLiteral = "mismatch in result 0 (position, then value): "}> : () -> ()
            "vector.print"(%i0) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i2) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%i3) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
            "vector.print"(%got) : (f64) -> ()
          }
        }
      }
    }
  }
  return
}
