// wrong-result  transform-interpreter / vectorize_insert_slice
// result 0 differs in 1 of 3 elements, first at [2, 0, 0]: expected 2, got 3
//
// An `insert_slice` puts its elements a stride apart. The vectorizer makes it
// one contiguous `transfer_write`, and does not look at the strides.
//
// passes: --transform-interpreter=entry-point=vectorize_insert_slice
// target: rewrite
// signature: wrong-result vectorize_insert_slice
// symptom: wrong-result vectorize_insert_slice on vector.transfer_write
// features: reduction tensor.insert_slice tosa.cast

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_insert_slice \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x1x1xi32>, %arg1: tensor<3x1x1xi32>) -> tensor<3x1x1xi32> {
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0, 0] [2, 1, 1] [2, 1, 1] : tensor<2x1x1xi32> into tensor<3x1x1xi32>
  return %inserted_slice : tensor<3x1x1xi32>
}

func.func @main() -> tensor<3x1x1xi32> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %cst_0 = arith.constant dense<[[[1]], [[2]], [[3]]]> : tensor<3x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x1x1xi32>, tensor<3x1x1xi32>) -> tensor<3x1x1xi32>
  return %0 : tensor<3x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_insert_slice(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.insert_slice", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<3x1x1xi32>)
  call @check0(%results#0) : (tensor<3x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<3x1x1xi32>) {
  %wants = arith.constant dense<[[[1]], [[2]], [[2]]]> : tensor<3x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<3x1x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<3x1x1xi32>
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
