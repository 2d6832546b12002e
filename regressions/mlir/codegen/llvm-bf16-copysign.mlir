// wrong-result  convert-math-to-llvm to compiled-code
// result 0 differs: expected -16512, got 16256
//
// LLVM's x86 back end, as llc alone shows, takes a bf16 made from a negative
// integer to be positive. copysign is defined to take the sign of its second
// operand.
//
// target: cpu
// signature: wrong-result convert-math-to-llvm to compiled-code

// REQUIRES: x86_64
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

func.func @kernel(%arg0: i8) -> i16 {
  %cst = arith.constant 1.000000e+00 : bf16
  %0 = arith.sitofp %arg0 : i8 to bf16
  %1 = math.copysign %cst, %0 : bf16
  %2 = arith.bitcast %1 : bf16 to i16
  return %2 : i16
}

func.func @main() -> i16 {
  %c-6_i8 = arith.constant -6 : i8
  %0 = call @kernel(%c-6_i8) : (i8) -> i16
  return %0 : i16
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i16)
  call @check0(%results#0) : (i16) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i16) {
  %wants = arith.constant dense<-16512> : tensor<i16>
  %results = tensor.from_elements %result : tensor<i16>
  %got = tensor.extract %results[] : tensor<i16>
  %want = tensor.extract %wants[] : tensor<i16>
  %same = arith.cmpi eq, %got, %want : i16
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i16
  }
  return
}
