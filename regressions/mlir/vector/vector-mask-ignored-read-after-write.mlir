// wrong-result  canonicalize / fold on vector.transfer_read
// result 0 differs in 1 of 2 elements, first at [1]: expected 1, got 2
//
// A read of what was just written is folded to the written vector, although it
// is inside a vector.mask. Its masked-off lanes must be the padding.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on vector.transfer_read
// features: vector.from_elements vector.mask vector.to_elements vector.transfer_read vector.transfer_write
// symptom: wrong-result vector_unroll_to_elements
// symptom: wrong-result vector_materialize_masks

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2xi32>, %arg1: vector<2xi1>, %arg2: vector<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg2, %arg0[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, tensor<1x2xi32>
  %c1_i32 = arith.constant 1 : i32
  %1 = vector.mask %arg1 { vector.transfer_read %0[%c0, %c0], %c1_i32 {in_bounds = [true]} : tensor<1x2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  %2 = tensor.empty() : tensor<2xi32>
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %3 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %cst_0 = arith.constant dense<[true, false]> : vector<2xi1>
  %cst_1 = arith.constant dense<[1, 2]> : vector<2xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x2xi32>, vector<2xi1>, vector<2xi32>) -> tensor<2xi32>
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
  %wants = arith.constant dense<1> : tensor<2xi32>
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
