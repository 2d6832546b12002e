// wrong-result  tosa-to-linalg
// result 0 differs in 2 of 3 elements, first at [0, 0, 0, 0]: expected nan, got inf
//
// The lowering does not interpolate along an axis of size 1. TOSA multiplies all
// four neighbours by their weights, and an infinity with a weight of zero gives
// a NaN. Its check of precision demands a NaN wherever the reference has one.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: wrong-result tosa-to-linalg

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg),func.func(tosa-to-linalg-named),func.func(tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,cse,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x2x1xf32>) -> tensor<1x1x3x1xf32> {
  %0 = tosa.const_shape  {values = dense<[1, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %arg0, %0, %1, %1 {mode = BILINEAR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x1xf32>
  return %2 : tensor<1x1x3x1xf32>
}

func.func @main() -> tensor<1x1x3x1xf32> {
  %cst = arith.constant dense<[[[[0x7F800000], [2.000000e+00]]]]> : tensor<1x1x2x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x1x2x1xf32>) -> tensor<1x1x3x1xf32>
  return %0 : tensor<1x1x3x1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x3x1xf32>)
  call @check0(%results#0) : (tensor<1x1x3x1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x3x1xf32>) {
  %wants = arith.constant dense<[[[[0x7FC00000], [0x7FC00000], [0.000000e+00]]]]> : tensor<1x1x3x1xf32>
  %skips = arith.constant dense<[[[[false], [false], [true]]]]> : tensor<1x1x3x1xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 3 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xf32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xf32>
          %got_bits = arith.bitcast %got : f32 to i32
          %want_bits = arith.bitcast %want : f32 to i32
          %same = arith.cmpi eq, %got_bits, %want_bits : i32
          %got_nan = arith.cmpf uno, %got, %got : f32
          %want_nan = arith.cmpf uno, %want, %want : f32
          %both_nan = arith.andi %got_nan, %want_nan : i1
          %or_both_nan = arith.ori %same, %both_nan : i1
          %skip = tensor.extract %skips[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xi1>
          %or_skip = arith.ori %or_both_nan, %skip : i1
          scf.if %or_skip {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : f32
          }
        }
      }
    }
  }
  return
}
