// wrong-result  tosa-optional-decompositions / TransposeConvStridedConverter on tosa.transpose_conv2d
// result 0 differs in 1 of 10 elements, first at [0, 1, 3, 0]: expected 1, got nan
//
// The decomposition pads the weights with zeros, and multiplies the input by
// them, so a NaN or an infinity reaches results that do not depend on it.
// `local_bound` asks for the precision of a direct dot product, to which TOSA
// lets only products of a weight and a zero be added.
//
// passes: --tosa-optional-decompositions
// target: rewrite
// signature: wrong-result TransposeConvStridedConverter on tosa.transpose_conv2d

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-optional-decompositions),func.func(tosa-to-linalg-named),func.func(tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,cse,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2x3x4xf16>, %arg1: tensor<1x1x1x4xf16>) -> tensor<1x2x5x1xf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf16>
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = tosa.transpose_conv2d %arg0, %arg1, %cst, %0, %0 {acc_type = f32, local_bound = true, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x2x3x4xf16>, tensor<1x1x1x4xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x5x1xf16>
  return %1 : tensor<1x2x5x1xf16>
}

func.func @main() -> tensor<1x2x5x1xf16> {
  %cst = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00], [9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01]], [[1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01], [1.700000e+01, 1.800000e+01, 1.900000e+01, 0x7E00], [2.100000e+01, 2.200000e+01, 2.300000e+01, 2.400000e+01]]]]> : tensor<1x2x3x4xf16>
  %cst_0 = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00]]]]> : tensor<1x1x1x4xf16>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2x3x4xf16>, tensor<1x1x1x4xf16>) -> tensor<1x2x5x1xf16>
  return %0 : tensor<1x2x5x1xf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x5x1xf16>)
  call @check0(%results#0) : (tensor<1x2x5x1xf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x5x1xf16>) {
  %wants = arith.constant dense<[[[[3.100000e+01], [1.000000e+00], [7.100000e+01], [1.000000e+00], [1.110000e+02]], [[1.510000e+02], [1.000000e+00], [0x7E00], [1.000000e+00], [2.310000e+02]]]]> : tensor<1x2x5x1xf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 5 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x2x5x1xf16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x2x5x1xf16>
          %got_bits = arith.bitcast %got : f16 to i16
          %want_bits = arith.bitcast %want : f16 to i16
          %same = arith.cmpi eq, %got_bits, %want_bits : i16
          %got_nan = arith.cmpf uno, %got, %got : f16
          %want_nan = arith.cmpf uno, %want, %want : f16
          %both_nan = arith.andi %got_nan, %want_nan : i1
          %or_both_nan = arith.ori %same, %both_nan : i1
          scf.if %or_both_nan {} else {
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
