// wrong-result  canonicalize / fold on vector.extract_strided_slice
// result 0 differs in 6 of 8 elements, first at [0, 0, 0, 1]: expected 10, got 2
//
// A slice that lists only its leading dimensions is folded into an
// insert_strided_slice that covers only a part of the others. The dimensions
// that are not listed are defined to be taken whole.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on vector.extract_strided_slice
// symptom: wrong-result vector_lower_shape_cast
// features: vector.insert_strided_slice vector.shape_cast vector.transfer_write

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

func.func @kernel(%arg0: vector<2x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %cst = arith.constant dense<[[[[1], [2]]]]> : vector<1x1x2x1xi32>
  %0 = vector.insert_strided_slice %cst, %arg0 {offsets = [1, 0, 0, 0], strides = [1, 1, 1, 1]} : vector<1x1x2x1xi32> into vector<2x2x2x2xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [1], sizes = [1], strides = [1]} : vector<2x2x2x2xi32> to vector<1x2x2x2xi32>
  %2 = tensor.empty() : tensor<1x2x2x2xi32>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x2x2x2xi32>, tensor<1x2x2x2xi32>
  return %3 : tensor<1x2x2x2xi32>
}

func.func @main() -> tensor<1x2x2x2xi32> {
  %cst = arith.constant dense<[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]], [[[9, 10], [11, 12]], [[13, 14], [15, 16]]]]> : vector<2x2x2x2xi32>
  %0 = call @kernel(%cst) : (vector<2x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x2x2xi32>)
  call @check0(%results#0) : (tensor<1x2x2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x2x2xi32>) {
  %wants = arith.constant dense<[[[[1, 10], [2, 12]], [[13, 14], [15, 16]]]]> : tensor<1x2x2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  %size3 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x2x2x2xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x2x2x2xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
