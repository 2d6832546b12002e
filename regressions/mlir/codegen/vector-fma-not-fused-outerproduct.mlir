// wrong-result  convert-vector-to-llvm to compiled-code on vector.outerproduct
// result 0 differs: expected 16785410, got 16785408
//
// An outer product with an accumulator becomes a vector.fma, and that an
// llvm.fmuladd, which rounds twice with FMA off. Its definition guarantees
// "that a fused-multiply add operation is emitted".
//
// tuning: --llvm-codegen=mattr=-fma
// target: cpu
// signature: wrong-result compiled-code on vector.outerproduct

// REQUIRES: x86_64
// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 --mattr=-fma -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<1xf32>, %arg1: vector<1xf32>) -> f32 {
  %lane = vector.extract %arg0[0] : f32 from vector<1xf32>
  %0 = vector.outerproduct %arg0, %lane, %arg1 : vector<1xf32>, f32
  %1 = vector.extract %0[0] : f32 from vector<1xf32>
  return %1 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant dense<4.097000e+03> : vector<1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : vector<1xf32>
  %0 = call @kernel(%cst, %cst_0) : (vector<1xf32>, vector<1xf32>) -> f32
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
  %wants = arith.constant dense<0x4B801001> : tensor<f32>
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
