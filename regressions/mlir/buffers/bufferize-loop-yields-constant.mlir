// wrong-result  one-shot-bufferize on memref.store
// introduces undefined behaviour: memref.store: writes to a constant
//
// A loop yields a constant from its body, and the next trip writes in place to
// what it carries. That constant is a read-only global. Bufferization must copy
// a buffer that may not be written.
//
// target: cpu
// signature: wrong-result one-shot-bufferize on memref.store

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0:2 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (tensor<2xi32>, i32) {
    %inserted = tensor.insert %arg4 into %arg3[%arg2] : tensor<2xi32>
    %extracted = tensor.extract %inserted[%c0] : tensor<2xi32>
    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
    scf.yield %cst, %extracted : tensor<2xi32>, i32
  }
  return %0#1 : i32
}

func.func @main() -> i32 {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%cst, %c1_i32) : (tensor<2xi32>, i32) -> i32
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
  %wants = arith.constant dense<1> : tensor<i32>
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
