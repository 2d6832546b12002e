// wrong-result  stablehlo-legalize-to-linalg
// result 0 differs in 24 of 24 elements, first at [0, 0, 0, 0]: expected 13, got 1
//
// A start index is clamped as the number that it is. The lowering clamps a ui64 as
// if it were signed, so a huge start becomes 0.
//
// target: stablehlo-linalg
// signature: wrong-result stablehlo-legalize-to-linalg

// XFAIL: *
// REQUIRES: xla
// RUN: %stablehlo %s --stablehlo-legalize-to-linalg \
// RUN:   --allow-unregistered-dialect \
// RUN: | mlir-opt --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts --allow-unregistered-dialect \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<i64>, %arg1: tensor<i64>, %arg2: tensor<3x4x3x1xf32>) -> tensor<2x4x3x1xf32> {
  %0 = stablehlo.convert %arg0 : (tensor<i64>) -> tensor<ui64>
  %c = stablehlo.constant dense<0> : tensor<ui64>
  %1 = stablehlo.convert %arg0 : (tensor<i64>) -> tensor<ui64>
  %2 = stablehlo.convert %arg1 : (tensor<i64>) -> tensor<ui64>
  %3 = stablehlo.dynamic_slice %arg2, %0, %c, %1, %2, sizes = [2, 4, 3, 1] : (tensor<3x4x3x1xf32>, tensor<ui64>, tensor<ui64>, tensor<ui64>, tensor<ui64>) -> tensor<2x4x3x1xf32>
  return %3 : tensor<2x4x3x1xf32>
}
func.func @main() -> tensor<2x4x3x1xf32> {
  %cst = arith.constant dense<-592018161688578625> : tensor<i64>
  %cst_0 = arith.constant dense<1> : tensor<i64>
  %cst_1 = arith.constant dense<[[[[1.000000e+00], [2.000000e+00], [3.000000e+00]], [[4.000000e+00], [5.000000e+00], [6.000000e+00]], [[7.000000e+00], [8.000000e+00], [9.000000e+00]], [[1.000000e+01], [1.100000e+01], [1.200000e+01]]], [[[1.300000e+01], [1.400000e+01], [1.500000e+01]], [[1.600000e+01], [1.700000e+01], [1.800000e+01]], [[1.900000e+01], [2.000000e+01], [2.100000e+01]], [[2.200000e+01], [2.300000e+01], [2.400000e+01]]], [[[2.500000e+01], [2.600000e+01], [2.700000e+01]], [[2.800000e+01], [2.900000e+01], [3.000000e+01]], [[3.100000e+01], [3.200000e+01], [3.300000e+01]], [[3.400000e+01], [3.500000e+01], [3.600000e+01]]]]> : tensor<3x4x3x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<i64>, tensor<i64>, tensor<3x4x3x1xf32>) -> tensor<2x4x3x1xf32>
  return %0 : tensor<2x4x3x1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x4x3x1xf32>)
  call @check0(%results#0) : (tensor<2x4x3x1xf32>) -> ()
  "vector.print"() <{stringLiteral = "all results compared\n"}> : () -> ()
  return
}

func.func @check0(%result: tensor<2x4x3x1xf32>) {
  %wants = arith.constant dense<[[[[1.300000e+01], [1.400000e+01], [1.500000e+01]], [[1.600000e+01], [1.700000e+01], [1.800000e+01]], [[1.900000e+01], [2.000000e+01], [2.100000e+01]], [[2.200000e+01], [2.300000e+01], [2.400000e+01]]], [[[2.500000e+01], [2.600000e+01], [2.700000e+01]], [[2.800000e+01], [2.900000e+01], [3.000000e+01]], [[3.100000e+01], [3.200000e+01], [3.300000e+01]], [[3.400000e+01], [3.500000e+01], [3.600000e+01]]]]> : tensor<2x4x3x1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 4 : index
  %size2 = arith.constant 3 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<2x4x3x1xf32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<2x4x3x1xf32>
          %got_bits = arith.bitcast %got : f32 to i32
          %want_bits = arith.bitcast %want : f32 to i32
          %same = arith.cmpi eq, %got_bits, %want_bits : i32
          scf.if %same {} else {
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
