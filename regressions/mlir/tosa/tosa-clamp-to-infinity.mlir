// wrong-result  canonicalize / ClampIsNoOp on tosa.clamp
// result 0 differs: expected -inf, got 1
//
// A clamp is dropped if both limits are infinite, whatever their signs. With
// both at -inf, TOSA makes every result -inf.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result ClampIsNoOp on tosa.clamp

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<f32>) -> tensor<f32> {
  %0 = tosa.clamp %arg0 {max_val = 0xFF800000 : f32, min_val = 0xFF800000 : f32} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @main() -> tensor<f32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<f32>
  %0 = call @kernel(%cst) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<f32>)
  call @check0(%results#0) : (tensor<f32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<f32>) {
  %wants = arith.constant dense<0xFF800000> : tensor<f32>
  %got = tensor.extract %result[] : tensor<f32>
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
