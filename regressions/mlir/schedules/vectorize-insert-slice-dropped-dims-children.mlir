// wrong-result  transform-interpreter / vectorize_children
// result 0 differs in 1 of 2 elements, first at [0, 1, 0]: expected 18, got 4
//
// A source of lower rank may stand for any of the slice's dimensions that are
// not dropped. The vectorizer writes it along the last ones, and so loses
// elements.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: wrong-result vectorize_children
// features: compound-map convolution input1-reduced-earlier tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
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

func.func @kernel(%arg0: tensor<2xi8>, %arg1: tensor<1x2x1xi8>) -> tensor<1x2x1xi8> {
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, 0, 0] [1, 2, 1] [1, 1, 1] : tensor<2xi8> into tensor<1x2x1xi8>
  %0 = linalg.add ins(%inserted_slice, %inserted_slice : tensor<1x2x1xi8>, tensor<1x2x1xi8>) outs(%arg1 : tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %0 : tensor<1x2x1xi8>
}

func.func @main() -> tensor<1x2x1xi8> {
  %cst = arith.constant dense<[1, 9]> : tensor<2xi8>
  %cst_0 = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi8>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2xi8>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %0 : tensor<1x2x1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x1xi8>)
  call @check0(%results#0) : (tensor<1x2x1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x1xi8>) {
  %wants = arith.constant dense<[[[2], [18]]]> : tensor<1x2x1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x2x1xi8>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x2x1xi8>
        %same = arith.cmpi eq, %got, %want : i8
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i8
        }
      }
    }
  }
  return
}
