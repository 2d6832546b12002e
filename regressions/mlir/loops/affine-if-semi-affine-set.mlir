// wrong-result  affine-simplify-structures
// result 0 differs in 1 of 8 elements, first at [0, 0, 1]: expected 1, got -0.25
//
// A set that divides by a symbol is simplified to one with other points, so the
// wrong branch runs. Simplifying a set must keep its points.
//
// passes: --affine-simplify-structures
// target: rewrite
// signature: wrong-result affine-simplify-structures
// features: affine.if affine.store bufferization.materialize_in_destination memref.alloc memref.load memref.store scf.while

// XFAIL: *
// RUN: mlir-opt %s --affine-simplify-structures \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: f32, %arg1: f32, %arg2: index) -> memref<2x2x2xf32> {
  %alloc = memref.alloc() : memref<2x2x2xf32>
  affine.for %arg3 = 0 to 2 {
    %c0 = arith.constant 0 : index
    affine.if affine_set<(d0, d1, d2)[s0] : ((d0 * 2) floordiv s0 == 0)>(%arg3, %c0, %c0)[%arg2] {
      affine.store %arg0, %alloc[%arg3, %c0, %c0 + 1] : memref<2x2x2xf32>
    } else {
      affine.store %arg1, %alloc[-%arg3 + 1, %c0, %c0 + 1] : memref<2x2x2xf32>
    }
  }
  return %alloc : memref<2x2x2xf32>
}

func.func @main() -> memref<2x2x2xf32> {
  %cst = arith.constant -2.500000e-01 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %cst_0, %c1) : (f32, f32, index) -> memref<2x2x2xf32>
  return %0 : memref<2x2x2xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2x2x2xf32>)
  call @check0(%results#0) : (memref<2x2x2xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2x2x2xf32>) {
  %wants = arith.constant dense<[[[0.000000e+00, 1.000000e+00], [0.000000e+00, 0.000000e+00]], [[0.000000e+00, 0.000000e+00], [0.000000e+00, 0.000000e+00]]]> : tensor<2x2x2xf32>
  %skips = arith.constant dense<[[[true, false], [true, true]], [[true, true], [true, true]]]> : tensor<2x2x2xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<2x2x2xf32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x2x2xf32>
        %got_bits = arith.bitcast %got : f32 to i32
        %want_bits = arith.bitcast %want : f32 to i32
        %same = arith.cmpi eq, %got_bits, %want_bits : i32
        %skip = tensor.extract %skips[%i0, %i1, %i2] : tensor<2x2x2xi1>
        %or_skip = arith.ori %same, %skip : i1
        scf.if %or_skip {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : f32
        }
      }
    }
  }
  return
}
