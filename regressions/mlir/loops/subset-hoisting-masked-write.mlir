// wrong-result  loop-invariant-subset-hoisting
// result 0 differs in 1 of 2 elements, first at [1]: expected 2, got 1
//
// A read and a masked write are hoisted as a pair, and the loop carries the
// whole written vector to the next read. Where a lane is masked off, that read
// must give what the tensor held before.
//
// passes: --loop-invariant-subset-hoisting
// target: rewrite
// signature: wrong-result loop-invariant-subset-hoisting

// XFAIL: *
// RUN: mlir-opt %s --loop-invariant-subset-hoisting \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xi32>, %arg1: i32, %arg2: vector<2xi1>, %arg3: vector<2xi32>, %arg4: vector<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %arg5 = %c0 to %c2 step %c1 iter_args(%arg6 = %arg3, %arg7 = %arg0) -> (vector<2xi32>, tensor<2xi32>) {
    %2 = vector.transfer_read %arg7[%c0], %arg1 {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
    %3 = vector.transfer_write %arg4, %arg7[%c0], %arg2 {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    scf.yield %2, %3 : vector<2xi32>, tensor<2xi32>
  }
  %1 = vector.transfer_write %0#0, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1_i32 = arith.constant 1 : i32
  %cst_0 = arith.constant dense<[true, false]> : vector<2xi1>
  %cst_1 = arith.constant dense<[1, 2]> : vector<2xi32>
  %cst_2 = arith.constant dense<1> : vector<2xi32>
  %0 = call @kernel(%cst, %c1_i32, %cst_0, %cst_1, %cst_2) : (tensor<2xi32>, i32, vector<2xi1>, vector<2xi32>, vector<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
