// wrong-result  canonicalize / TruncFUIToFPToUIToFP on arith.truncf
// result 0 differs: expected 1.1529215e+18, got 1.1529216e+18
//
// A conversion of an integer and a truncf are merged. Each is defined to round,
// and neither has a fastmath flag. Here the first rounds to a tie of the
// second, so one rounding gives another float.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result TruncFUIToFPToUIToFP on arith.truncf

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i64) -> f32 {
  %0 = arith.uitofp %arg0 : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

func.func @main() -> f32 {
  %c1152921573326323713_i64 = arith.constant 1152921573326323713 : i64
  %0 = call @kernel(%c1152921573326323713_i64) : (i64) -> f32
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
  %wants = arith.constant dense<1.1529215E+18> : tensor<f32>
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
