// wrong-result  canonicalize / fold on tosa.mul
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 70640, got 5104
//
// Two i16 splats are multiplied in 16 bits, and only then extended. TOSA
// extends the operands to the i32 of the result first.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on tosa.mul
// symptom: wrong-result sccp
// features: tosa.mul

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(canonicalize,func.func(tosa-to-linalg-named),func.func(tosa-to-linalg),tosa-to-arith,tosa-to-tensor,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel() -> tensor<1x1xi32> {
  %cst = arith.constant dense<4415> : tensor<1x1xi16>
  %0 = "tosa.const"() <{values = dense<16> : tensor<1x1xi16>}> : () -> tensor<1x1xi16>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %cst, %0, %1 : (tensor<1x1xi16>, tensor<1x1xi16>, tensor<1xi8>) -> tensor<1x1xi32>
  return %2 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %0 = call @kernel() : () -> tensor<1x1xi32>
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
  %wants = arith.constant dense<70640> : tensor<1x1xi32>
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
