// wrong-result  one-shot-bufferize
// result 0 differs: expected 2, got 3
//
// A tensor is a value, and never changes. A tensor from outside an `affine.for`
// is updated in place inside it, so the next iteration reads the update.
//
// passes: --one-shot-bufferize=bufferize-function-boundaries
// target: rewrite
// signature: wrong-result one-shot-bufferize
// features: affine.for contraction input0-reduced-earlier input1-reduced-last tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1xf32>, %arg3: tensor<1x1xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = affine.for %arg4 = 0 to %c2 iter_args(%arg5 = %arg0) -> (i32) {
    %1 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1, %arg2 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%arg3 : tensor<1x1xf32>) -> tensor<1x1xf32>
    %extracted = tensor.extract %1[%c0, %c0] : tensor<1x1xf32>
    %2 = arith.fptosi %extracted : f32 to i32
    affine.yield %2 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %0 = call @kernel(%c1_i32, %cst, %cst_0, %cst_1) : (i32, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>) -> i32
  return %0 : i32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<2> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
