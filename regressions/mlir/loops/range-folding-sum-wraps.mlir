// wrong-result  scf-for-loop-range-folding
// result 0 differs: expected -2147483648, got 1
//
// A sum with the counter is folded into the bounds. An arith.addi may wrap, and
// here the upper bound does, so both trips are lost. A pass must keep the
// results.
//
// passes: --scf-for-loop-range-folding
// target: rewrite
// signature: wrong-result scf-for-loop-range-folding
// symptom: timeout scf-for-loop-range-folding to compiled-code
// features: memref.alloc memref.copy memref.store scf.for

// XFAIL: *
// RUN: mlir-opt %s --scf-for-loop-range-folding \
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

func.func @kernel(%arg0: tensor<i32>, %arg1: i32) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %0 = scf.for %arg2 = %c0_i32 to %c2_i32 step %c1_i32 iter_args(%arg3 = %arg0) -> (tensor<i32>)  : i32 {
    %1 = arith.addi %arg2, %arg1 : i32
    %inserted = tensor.insert %1 into %arg3[] : tensor<i32>
    scf.yield %inserted : tensor<i32>
  }
  return %0 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %c2147483647_i32 = arith.constant 2147483647 : i32
  %0 = call @kernel(%cst, %c2147483647_i32) : (tensor<i32>, i32) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<i32>)
  call @check0(%results#0) : (tensor<i32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<i32>) {
  %wants = arith.constant dense<-2147483648> : tensor<i32>
  %got = tensor.extract %result[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
