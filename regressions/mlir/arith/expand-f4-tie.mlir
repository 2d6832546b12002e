// wrong-result  arith-expand
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 1.5
//
// `arith.truncf` rounds to the nearest, with ties to even. A truncation to
// `f4E2M1FN` rounds the tie 1.25 up, and not to the even 1.
//
// passes: --arith-expand=include-f4e2m1
// target: rewrite
// signature: wrong-result arith-expand

// XFAIL: *
// RUN: mlir-opt %s --arith-expand=include-f4e2m1 \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xf16>) -> tensor<1xf4E2M1FN> {
  %0 = arith.truncf %arg0 : tensor<1xf16> to tensor<1xf4E2M1FN>
  return %0 : tensor<1xf4E2M1FN>
}

func.func @main() -> tensor<1xf4E2M1FN> {
  %cst = arith.constant dense<1.250000e+00> : tensor<1xf16>
  %0 = call @kernel(%cst) : (tensor<1xf16>) -> tensor<1xf4E2M1FN>
  return %0 : tensor<1xf4E2M1FN>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xf4E2M1FN>)
  call @check0(%results#0) : (tensor<1xf4E2M1FN>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xf4E2M1FN>) {
  %wants = arith.constant dense<1.000000e+00> : tensor<1xf4E2M1FN>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xf4E2M1FN>
    %want = tensor.extract %wants[%i0] : tensor<1xf4E2M1FN>
    %got_bits = arith.bitcast %got : f4E2M1FN to i4
    %want_bits = arith.bitcast %want : f4E2M1FN to i4
    %same = arith.cmpi eq, %got_bits, %want_bits : i4
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f4E2M1FN
    }
  }
  return
}
