// wrong-result  tosa-to-linalg-named on linalg.generic
// introduces undefined behaviour: linalg.generic: the operands disagree on the size of a loop: 2 and 1
//
// The result of a convolution has a channel for each filter. Where its type
// hides that size, the lowering takes the number of the input's channels.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'
// target: rewrite
// signature: wrong-result tosa-to-linalg-named on linalg.*

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named),func.func(tosa-to-linalg-named),func.func(tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,cse,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1x1xi8>, %arg1: tensor<2x1x1x1xi8>) -> tensor<1x1x1x?xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.conv2d %arg0, %arg1, %0, %1, %1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x1x1x1xi8>, tensor<2x1x1x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x?xi32>
  return %2 : tensor<1x1x1x?xi32>
}

func.func @main() -> tensor<1x1x1x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %cst_0 = arith.constant dense<[[[[1]]], [[[2]]]]> : tensor<2x1x1x1xi8>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1xi8>, tensor<2x1x1x1xi8>) -> tensor<1x1x1x?xi32>
  return %0 : tensor<1x1x1x?xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1x?xi32>)
  call @check0(%results#0) : (tensor<1x1x1x?xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x?xi32>) {
  %wants = arith.constant dense<[[[[2, 4]]]]> : tensor<1x1x1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 2 : index
  %d3 = arith.constant 3 : index
  %dim3 = tensor.dim %result, %d3 : tensor<1x1x1x?xi32>
  %differs3 = arith.cmpi ne, %dim3, %size3 : index
  scf.if %differs3 {
    vector.print str "mismatch in dimension 3 of result 0: "
    vector.print %dim3 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x?xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x2xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
