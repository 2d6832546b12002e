// wrong-result  tosa-to-linalg-named
// result 0 differs in 1 of 18 elements, first at [1, 0, 2, 1]: expected -inf, got -65504
//
// The lowering starts each maximum from the lowest finite float. TOSA gives the
// greatest element of the window, which may be -inf.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'
// target: rewrite
// signature: wrong-result tosa-to-linalg-named

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named),convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x1x5x3xf16>) -> tensor<2x1x3x3xf16> {
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<2x1x5x3xf16>) -> tensor<2x1x3x3xf16>
  return %0 : tensor<2x1x3x3xf16>
}

func.func @main() -> tensor<2x1x3x3xf16> {
  %cst = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00], [4.000000e+00, 5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00, 9.000000e+00], [1.000000e+01, 1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01, 1.500000e+01]]], [[[1.600000e+01, 1.700000e+01, 1.800000e+01], [1.900000e+01, 2.000000e+01, 2.100000e+01], [2.200000e+01, 2.300000e+01, 2.400000e+01], [2.500000e+01, 2.600000e+01, 2.700000e+01], [2.800000e+01, 0xFC00, 3.000000e+01]]]]> : tensor<2x1x5x3xf16>
  %0 = call @kernel(%cst) : (tensor<2x1x5x3xf16>) -> tensor<2x1x3x3xf16>
  return %0 : tensor<2x1x3x3xf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x1x3x3xf16>)
  call @check0(%results#0) : (tensor<2x1x3x3xf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x1x3x3xf16>) {
  %wants = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00], [7.000000e+00, 8.000000e+00, 9.000000e+00], [1.300000e+01, 1.400000e+01, 1.500000e+01]]], [[[1.600000e+01, 1.700000e+01, 1.800000e+01], [2.200000e+01, 2.300000e+01, 2.400000e+01], [2.800000e+01, 0xFC00, 3.000000e+01]]]]> : tensor<2x1x3x3xf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 3 : index
  %size3 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<2x1x3x3xf16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<2x1x3x3xf16>
          %got_bits = arith.bitcast %got : f16 to i16
          %want_bits = arith.bitcast %want : f16 to i16
          %same = arith.cmpi eq, %got_bits, %want_bits : i16
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : f16
          }
        }
      }
    }
  }
  return
}
