// wrong-result  convert-math-to-llvm to compiled-code on arith.truncf : f32
// result 0 differs in 1 of 6 elements, first at [2, 0, 0]: expected 0.8333333730697632, got 0.8333333134651184
//
// The rounding mode of arith.truncf is handed to a constrained intrinsic. That
// only assumes the mode and does not set it, so the result is rounded to
// nearest.
//
// target: cpu
// signature: wrong-result compiled-code on arith.truncf : f32

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<3x2x1xf64>, %arg1: f64, %arg2: f64) -> memref<3x2x1xf64> {
  %alloc = memref.alloc() : memref<3x2x1xf64>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<3x2x1xf64>, memref<3x2x1xf64>) -> ()
  %alloc_0 = memref.alloc() : memref<3x2x1xf64>
  affine.for %arg3 = 0 to 3 {
    affine.for %arg4 = 0 to 2 {
      %c0_5 = arith.constant 0 : index
      %1 = affine.load %alloc[%arg3, %arg4, 0] : memref<3x2x1xf64>
      affine.store %1, %alloc_0[%arg3, %arg4, %c0_5] : memref<3x2x1xf64>
    }
  }
  %alloc_1 = memref.alloc() : memref<3x2x1xf64>
  %alloc_2 = memref.alloc() : memref<3x2x1xf64>
  affine.for %arg3 = 0 to 3 {
    affine.for %arg4 = -1 to 1 {
      %c0_5 = arith.constant 0 : index
      %1 = affine.load %alloc_0[%arg3, %arg4 + 1, %c0_5] : memref<3x2x1xf64>
      %2 = affine.load %alloc_0[%arg3, -(%arg4 + 1) + 1, %c0_5] : memref<3x2x1xf64>
      %3 = arith.divf %1, %2 : f64
      affine.store %3, %alloc_1[%arg3, %arg4 + 1, %c0_5] : memref<3x2x1xf64>
    }
  }
  affine.for %arg3 = 0 to 3 {
    affine.for %arg4 = -1 to 1 {
      %c0_5 = arith.constant 0 : index
      %1 = affine.load %alloc_1[%arg3, %arg4 + 1, %c0_5] : memref<3x2x1xf64>
      %2 = arith.truncf %1 upward : f64 to f32
      %3 = arith.extf %2 : f32 to f64
      affine.store %3, %alloc_2[%arg3, %arg4 + 1, -%c0_5] : memref<3x2x1xf64>
    }
  }
  %alloc_3 = memref.alloc() : memref<3x2x1xf64>
  %alloc_4 = memref.alloc() : memref<3x2x1xf64>
  affine.for %arg3 = 0 to 3 {
    %c0_5 = arith.constant 0 : index
    %1 = affine.load %alloc_2[%arg3, %c0_5, %c0_5] : memref<3x2x1xf64>
    affine.store %1, %alloc_3[%arg3, %c0_5, %c0_5 * 2] : memref<3x2x1xf64>
  }
  %c0 = arith.constant 0 : index
  %0 = math.copysign %arg2, %arg1 : f64
  affine.store %0, %alloc_4[%c0, %c0, %c0] : memref<3x2x1xf64>
  return %alloc_3 : memref<3x2x1xf64>
}

func.func @main() -> memref<3x2x1xf64> {
  %cst = arith.constant dense<[[[1.000000e+00], [2.000000e+00]], [[3.000000e+00], [4.000000e+00]], [[5.000000e+00], [6.000000e+00]]]> : tensor<3x2x1xf64>
  %cst_0 = arith.constant 1.000000e+00 : f64
  %cst_1 = arith.constant 1.000000e+00 : f64
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<3x2x1xf64>, f64, f64) -> memref<3x2x1xf64>
  return %0 : memref<3x2x1xf64>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<3x2x1xf64>)
  call @check0(%results#0) : (memref<3x2x1xf64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<3x2x1xf64>) {
  %wants = arith.constant dense<[[[5.000000e-01], [0.000000e+00]], [[7.500000e-01], [0.000000e+00]], [[0.83333337306976318], [0.000000e+00]]]> : tensor<3x2x1xf64>
  %skips = arith.constant dense<[[[false], [true]], [[false], [true]], [[false], [true]]]> : tensor<3x2x1xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<3x2x1xf64>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<3x2x1xf64>
        %got_bits = arith.bitcast %got : f64 to i64
        %want_bits = arith.bitcast %want : f64 to i64
        %same = arith.cmpi eq, %got_bits, %want_bits : i64
        %skip = tensor.extract %skips[%i0, %i1, %i2] : tensor<3x2x1xi1>
        %or_skip = arith.ori %same, %skip : i1
        scf.if %or_skip {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : f64
        }
      }
    }
  }
  return
}
