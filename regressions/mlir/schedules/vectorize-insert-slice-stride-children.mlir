// wrong-result  transform-interpreter / vectorize_children
// result 0 differs in 1 of 3 elements, first at [0, 0, 2]: expected 0, got 1
//
// An `insert_slice` puts its elements a stride apart. The vectorizer makes it
// one contiguous `transfer_write`, and does not look at the strides.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: wrong-result vectorize_children
// symptom: wrong-result vectorize_children on vector.transfer_write
// features: compound-map contraction convolution elementwise input1-reduced-earlier scf.forall scf.while tensor.insert_slice tensor.pad tensor.parallel_insert_slice tosa.gather

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x3xi32>, %arg1: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %inserted_slice = tensor.insert_slice %arg1 into %arg0[0, 0, 0] [1, 1, 2] [1, 1, 2] : tensor<1x1x2xi32> into tensor<1x1x3xi32>
  %one = arith.constant 1 : i32
  %padded = tensor.pad %inserted_slice low[0, 0, 0] high[0, 0, 0] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %one : i32
  } : tensor<1x1x3xi32> to tensor<1x1x3xi32>
  return %padded : tensor<1x1x3xi32>
}

func.func @main() -> tensor<1x1x3xi32> {
  %cst = arith.constant dense<[[[1, 0, 1]]]> : tensor<1x1x3xi32>
  %cst_0 = arith.constant dense<[[[1, 0]]]> : tensor<1x1x2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x3xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %0 : tensor<1x1x3xi32>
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
  %results:1 = call @main() : () -> (tensor<1x1x3xi32>)
  call @check0(%results#0) : (tensor<1x1x3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x3xi32>) {
  %wants = arith.constant dense<[[[1, 0, 0]]]> : tensor<1x1x3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x3xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x3xi32>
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
