// wrong-result  finalize-memref-to-llvm to compiled-code on arith.truncf : f32
// result 0 differs in 1 of 1 elements, first at [0]: expected 1.676386, got 1.6763859
//
// The rounding mode of arith.truncf is handed to a constrained intrinsic. That
// only assumes the mode and does not set it, so the result is rounded to
// nearest.
//
// target: cpu
// signature: wrong-result compiled-code on arith.truncf : f32
// symptom: wrong-result compiled-code on arith.truncf : f16
// symptom: wrong-result compiled-code on arith.truncf : bf16

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1xf64>) -> tensor<1xf32> {
  %0 = arith.truncf %arg0 upward : tensor<1xf64> to tensor<1xf32>
  return %0 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<1.6763859207854044> : tensor<1xf64>
  %0 = call @kernel(%cst) : (tensor<1xf64>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xf32>)
  call @check0(%results#0) : (tensor<1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xf32>) {
  %wants = arith.constant dense<1.676386> : tensor<1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xf32>
    %want = tensor.extract %wants[%i0] : tensor<1xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}
