// timeout  canonicalize to compiled-code
// still running after 10.0 s of CPU time
//
// The condition passes on one result of the scf.if three times. When the scf.if
// moves into the second region, the argument that is yielded gets the value of
// its else branch, so the counter stands still. A loop that ends must still
// end.
//
// passes: --canonicalize
// target: cpu
// signature: timeout canonicalize to compiled-code

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | timeout 1 mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index) {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() : memref<1x1xf32>
  %c1 = arith.constant 1 : index
  %0:3 = scf.while (%arg1 = %c0) : (index) -> (index, index, index) {
    %1 = arith.cmpi slt, %arg1, %c1 : index
    %2 = scf.if %1 -> (index) {
      %3 = memref.load %alloca[%arg1, %c0] : memref<1x1xf32>
      memref.store %3, %alloca[%arg1, %c0] : memref<1x1xf32>
      scf.yield %arg0 : index
    } else {
      scf.yield %arg1 : index
    }
    scf.condition(%1) %2, %2, %2 : index, index, index
  } do {
  ^bb0(%arg1: index, %arg2: index, %arg3: index):
    scf.yield %arg2 : index
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  call @kernel(%c1) : (index) -> ()
  return
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  call @main() : () -> ()
  vector.print str "all results compared\n"
  return
}
