// wrong-result  canonicalize / fold on scf.while
// result 0 differs: expected 1, got 0
//
// The condition passes on one result of the scf.if twice. When the scf.if moves
// into the second region, the argument that is yielded gets the value of its
// else branch. So the counter stands still, and the result folds to its first
// value. Canonicalization must keep the result.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on scf.while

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

func.func @kernel(%arg0: index) -> index {
  %cst = arith.constant 1.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:3 = scf.while (%arg1 = %c0, %arg2 = %cst) : (index, f32) -> (index, f32, index) {
    %1 = arith.cmpi slt, %arg1, %c1 : index
    %2:2 = scf.if %1 -> (index, f32) {
      scf.yield %arg0, %arg2 : index, f32
    } else {
      scf.yield %arg1, %arg2 : index, f32
    }
    scf.condition(%1) %2#0, %2#1, %2#0 : index, f32, index
  } do {
  ^bb0(%arg1: index, %arg2: f32, %arg3: index):
    scf.yield %arg3, %arg2 : index, f32
  }
  return %0#2 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> index
  return %0 : index
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (index)
  call @check0(%results#0) : (index) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: index) {
  %wants = arith.constant dense<1> : tensor<index>
  %results = tensor.from_elements %result : tensor<index>
  %got = tensor.extract %results[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
