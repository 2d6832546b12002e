// wrong-result  arith-expand
// result 0 differs: expected 5.877472e-39, got 0
//
// The f8E8M0FNU with all bits clear is 2^-127, which f32 holds as a subnormal. The
// expansion shifts the bits into the exponent, and so gives 0.
//
// passes: --arith-expand=include-f8e8m0=true
// target: rewrite
// signature: wrong-result arith-expand

// XFAIL: *
// RUN: mlir-opt %s --arith-expand=include-f8e8m0=true \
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

func.func @widen(%arg0: f8E8M0FNU) -> f32 {
  %0 = arith.extf %arg0 : f8E8M0FNU to f32
  return %0 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant 5.877470e-39 : f8E8M0FNU
  %0 = call @widen(%cst) : (f8E8M0FNU) -> f32
  return %0 : f32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (f32)
  call @check0(%results#0) : (f32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: f32) {
  %wants = arith.constant dense<5.87747175E-39> : tensor<f32>
  %results = tensor.from_elements %result : tensor<f32>
  %got = tensor.extract %results[] : tensor<f32>
  %want = tensor.extract %wants[] : tensor<f32>
  %got_bits = arith.bitcast %got : f32 to i32
  %want_bits = arith.bitcast %want : f32 to i32
  %same = arith.cmpi eq, %got_bits, %want_bits : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : f32
  }
  return
}
