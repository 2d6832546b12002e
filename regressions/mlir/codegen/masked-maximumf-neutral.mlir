// wrong-result  convert-vector-to-llvm to compiled-code
// result 0 differs: expected -3, got -1e-45
//
// Lanes that are masked off take no part in a reduction. A masked `maximumf`
// reduction gives its masked-off lanes the negative float nearest to zero, and
// not −inf.
//
// target: cpu
// signature: wrong-result compiled-code on masked maximumf reduction

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<2xf32>, %arg1: vector<2xi1>) -> f32 {
  %0 = vector.mask %arg1 { vector.reduction <maximumf>, %arg0 : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %0 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant dense<[-3.000000e+00, 2.000000e+00]> : vector<2xf32>
  %cst_0 = arith.constant dense<[true, false]> : vector<2xi1>
  %0 = call @kernel(%cst, %cst_0) : (vector<2xf32>, vector<2xi1>) -> f32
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
  %wants = arith.constant dense<-3.000000e+00> : tensor<f32>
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
