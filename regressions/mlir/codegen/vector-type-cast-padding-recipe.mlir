// wrong-result  convert-vector-to-llvm to compiled-code
// result 0 differs in 3 of 6 elements, first at [3]: expected 4, got 5
//
// With target-rank=0 the vector goes through a buffer that is cast to one of
// single lanes. LLVM pads each row of the vector and the cast does not, so the
// rows after the first are misplaced.
//
// passes: --convert-vector-to-scf='target-rank=0 lower-tensors'
// target: cpu
// signature: wrong-result convert-vector-to-llvm to compiled-code
// features: bufferization.materialize_in_destination memref.alloc memref.subview

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf='target-rank=0 lower-tensors' \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x3xi8>) -> tensor<6xi8> {
  %c0 = arith.constant 0 : index
  %c0_i8 = arith.constant 0 : i8
  %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i8 {in_bounds = [true, true]} : tensor<2x3xi8>, vector<2x3xi8>
  %1 = vector.shape_cast %0 : vector<2x3xi8> to vector<6xi8>
  %2 = tensor.empty() : tensor<6xi8>
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<6xi8>, tensor<6xi8>
  return %3 : tensor<6xi8>
}

func.func @main() -> tensor<6xi8> {
  %cst = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %0 = call @kernel(%cst) : (tensor<2x3xi8>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<6xi8>)
  call @check0(%results#0) : (tensor<6xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<6xi8>) {
  %wants = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 6 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<6xi8>
    %want = tensor.extract %wants[%i0] : tensor<6xi8>
    %same = arith.cmpi eq, %got, %want : i8
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i8
    }
  }
  return
}
