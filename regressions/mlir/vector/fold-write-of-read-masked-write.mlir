// wrong-result  canonicalize / fold on vector.transfer_write
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 46
//
// A write of all that was read from a tensor is folded to that tensor, although
// the write has a mask. Its masked-off elements are defined to keep the values
// of the destination.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on vector.transfer_write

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

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: vector<1xi1>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.transfer_read %arg0[%c0], %c0_i32 {in_bounds = [true]} : tensor<1xi32>, vector<1xi32>
  %1 = vector.transfer_write %0, %arg1[%c0], %arg2 {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<46> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %cst_1 = arith.constant dense<false> : vector<1xi1>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1xi32>, tensor<1xi32>, vector<1xi1>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
