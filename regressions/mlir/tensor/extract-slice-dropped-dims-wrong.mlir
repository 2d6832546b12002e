// wrong-result  canonicalize / OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice
// result 0 is 2x2x1xi32, expected 2x1x2xi32
//
// Once a size has become constant, the type of a rank-reducing extract_slice is
// rebuilt without regard to which dimensions the op dropped. The result must
// have the sizes that the op names.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice
// symptom: crash InferStaticShapeOfOperands on linalg.*
// symptom: invalid-ir FoldTensorCastOfOutputIntoForallOp on scf.forall
// symptom: invalid-ir OpWithOffsetSizesAndStridesConstantArgumentFolder on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<3x1x1x2x1xi32>) -> tensor<2x?x?xi32> {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0, 0] [2, 1, %c1_0, %c2, 1] [%c1, 1, 1, 1, 1] : tensor<3x1x1x2x1xi32> to tensor<2x?x?xi32>
  return %extracted_slice : tensor<2x?x?xi32>
}

func.func @main() -> tensor<2x?x?xi32> {
  %cst = arith.constant dense<[[[[[1], [2]]]], [[[[3], [4]]]], [[[[5], [6]]]]]> : tensor<3x1x1x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<3x1x1x2x1xi32>) -> tensor<2x?x?xi32>
  return %0 : tensor<2x?x?xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x?x?xi32>)
  call @check0(%results#0) : (tensor<2x?x?xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x?x?xi32>) {
  %wants = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<2x?x?xi32>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    vector.print str "mismatch in dimension 1 of result 0: "
    vector.print %dim1 : index
  }
  %size2 = arith.constant 2 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<2x?x?xi32>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    vector.print str "mismatch in dimension 2 of result 0: "
    vector.print %dim2 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x?x?xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x2xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
