// wrong-result  one-shot-bufferize
// result 0 differs in 1 of 2 elements, first at [0]: expected 3, got 2
//
// The offsets of a gather count the elements of its tensor. On the strided view
// that the slice becomes, they are lowered to count elements of memory.
// Bufferization must keep the values of tensors.
//
// passes: --one-shot-bufferize
// target: rewrite
// signature: wrong-result one-shot-bufferize

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map copy-before-write' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<2xi1>, %arg1: vector<2xindex>, %arg2: tensor<2x2xi32>) -> tensor<2xi32> {
  %extracted_slice = tensor.extract_slice %arg2[0, 0] [2, 1] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[1, 2]> : vector<2xi32>
  %0 = vector.gather %extracted_slice[%c0] [%arg1], %arg0, %cst : tensor<2xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %1 = tensor.empty() : tensor<2xi32>
  %2 = vector.transfer_write %0, %1[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %2 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[true, false]> : vector<2xi1>
  %cst_0 = arith.constant dense<[1, 2]> : vector<2xindex>
  %cst_1 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (vector<2xi1>, vector<2xindex>, tensor<2x2xi32>) -> tensor<2xi32>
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
  %wants = arith.constant dense<[3, 2]> : tensor<2xi32>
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
