// wrong-result  convert-math-to-llvm to compiled-code on arith.truncf : f16
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected -16.765625, got -16.75
//
// The rounding mode of arith.truncf is handed to a constrained intrinsic. That
// only assumes the mode and does not set it, so the f16 is rounded to nearest
// and not downward.
//
// target: cpu
// signature: wrong-result compiled-code on arith.truncf : f16

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" constant @input : memref<1xf64> = dense<1.000000e+00>

func.func @kernel(%arg0: tensor<2xf64>, %arg1: memref<1xf64>, %arg2: f64) -> tensor<1x1xf64> {
  %c0 = arith.constant 0 : index
  %0 = math.ceil %arg2 : f64
  memref.store %0, %arg1[%c0] : memref<1xf64>
  %1 = tensor.empty() : tensor<1x1xf64>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 + 1)>, affine_map<(d0) -> (0, d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xf64>) outs(%1 : tensor<1x1xf64>) {
  ^bb0(%in: f64, %out: f64):
    %3 = arith.truncf %in downward : f64 to f16
    %4 = arith.extf %3 : f16 to f64
    linalg.yield %4 : f64
  } -> tensor<1x1xf64>
  return %2 : tensor<1x1xf64>
}

func.func @main() -> (tensor<1x1xf64>, memref<1xf64>) {
  %cst = arith.constant dense<[1.000000e+00, -16.756026763112111]> : tensor<2xf64>
  %alloc = memref.alloc() : memref<1xf64>
  %0 = memref.get_global @input : memref<1xf64>
  memref.copy %0, %alloc : memref<1xf64> to memref<1xf64>
  %cst_0 = arith.constant 1.000000e+00 : f64
  %1 = call @kernel(%cst, %alloc, %cst_0) : (tensor<2xf64>, memref<1xf64>, f64) -> tensor<1x1xf64>
  return %1, %alloc : tensor<1x1xf64>, memref<1xf64>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1x1xf64>, memref<1xf64>)
  call @check0(%results#0) : (tensor<1x1xf64>) -> ()
  call @check1(%results#1) : (memref<1xf64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xf64>) {
  %wants = arith.constant dense<-16.765625> : tensor<1x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xf64>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xf64>
      %got_bits = arith.bitcast %got : f64 to i64
      %want_bits = arith.bitcast %want : f64 to i64
      %same = arith.cmpi eq, %got_bits, %want_bits : i64
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f64
      }
    }
  }
  return
}

func.func @check1(%result: memref<1xf64>) {
  %wants = arith.constant dense<1.000000e+00> : tensor<1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<1xf64>
    %want = tensor.extract %wants[%i0] : tensor<1xf64>
    %got_bits = arith.bitcast %got : f64 to i64
    %want_bits = arith.bitcast %want : f64 to i64
    %same = arith.cmpi eq, %got_bits, %want_bits : i64
    scf.if %same {} else {
      vector.print str "mismatch in result 1 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f64
    }
  }
  return
}
