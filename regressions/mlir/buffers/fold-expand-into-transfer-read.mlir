// wrong-result  fold-memref-alias-ops / LoadOpOfExpandShapeOpFolder on vector.transfer_read
// result 0 differs in 1 of 3 elements, first at [0, 0, 1, 0]: expected 4, got 1
//
// A transfer_read is folded through an expand_shape, and its vector then runs
// along other dimensions of the source. A fold must keep the elements that are
// read.
//
// passes: --one-shot-bufferize --fold-memref-alias-ops
// target: rewrite
// signature: wrong-result LoadOpOfExpandShapeOpFolder on vector.transfer_read
// symptom: timeout memref_fold_memref_alias_ops
// features: contraction input0-reduced-last input1-reduced-last tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --fold-memref-alias-ops \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --inline=default-pipeline= \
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

func.func @kernel(%arg0: tensor<1x1x1x4xi32>) -> tensor<1x1x3x1xi32> {
  %expanded = tensor.expand_shape %arg0 [[0], [1], [2], [3, 4]] output_shape [1, 1, 1, 4, 1] : tensor<1x1x1x4xi32> into tensor<1x1x1x4x1xi32>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.transfer_read %expanded[%c0, %c0, %c0, %c2, %c0], %c1_i32 {in_bounds = [true, true, false, true]} : tensor<1x1x1x4x1xi32>, vector<1x1x3x1xi32>
  %1 = tensor.empty() : tensor<1x1x3x1xi32>
  %2 = vector.transfer_write %0, %1[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x3x1xi32>, tensor<1x1x3x1xi32>
  return %2 : tensor<1x1x3x1xi32>
}

func.func @main() -> tensor<1x1x3x1xi32> {
  %cst = arith.constant dense<[[[[1, 2, 3, 4]]]]> : tensor<1x1x1x4xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x4xi32>) -> tensor<1x1x3x1xi32>
  return %0 : tensor<1x1x3x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x3x1xi32>)
  call @check0(%results#0) : (tensor<1x1x3x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x3x1xi32>) {
  %wants = arith.constant dense<[[[[3], [4], [1]]]]> : tensor<1x1x3x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 3 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xi32>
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
