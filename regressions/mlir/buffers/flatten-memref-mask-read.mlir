// wrong-result  flatten-memref / MemRefRewritePattern on vector.transfer_read
// result 0 differs: expected 0, got 3
//
// The flat transfer_read has no mask. A lane that is masked off must give the
// padding.
//
// passes: --flatten-memref
// target: rewrite
// signature: wrong-result MemRefRewritePattern on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %cst = arith.constant dense<[false, true]> : vector<2xi1>
  %alloc = memref.alloc() : memref<1x2xi32>
  memref.store %arg0, %alloc[%c0, %c0] : memref<1x2xi32>
  memref.store %arg0, %alloc[%c0, %c1] : memref<1x2xi32>
  %0 = vector.transfer_read %alloc[%c0, %c0], %c0_i32, %cst {in_bounds = [true]} : memref<1x2xi32>, vector<2xi32>
  %1 = vector.extract %0[0] : i32 from vector<2xi32>
  return %1 : i32
}

func.func @main() -> i32 {
  %c3_i32 = arith.constant 3 : i32
  %0 = call @kernel(%c3_i32) : (i32) -> i32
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
  %wants = arith.constant dense<0> : tensor<i32>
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
