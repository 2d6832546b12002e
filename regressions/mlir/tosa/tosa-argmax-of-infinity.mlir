// wrong-result  tosa-to-linalg
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 1, got 0
//
// The specification gives the index of the first largest element. An argmax
// starts from the lowest finite float instead of −inf, so it misses a maximum
// with that value.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: wrong-result tosa-to-linalg

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg),convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2x1xf32>) -> tensor<1x1xi32> {
  %0 = tosa.argmax %arg0 {axis = 1 : i32} : (tensor<1x2x1xf32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<[[[0xFF800000], [-3.40282347E+38]]]> : tensor<1x2x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x2x1xf32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xi32>)
  call @check0(%results#0) : (tensor<1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
