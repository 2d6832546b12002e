// wrong-result  fold-memref-alias-ops / LoadOpOfSubViewOpFolder on vector.load
// result 0 differs in 2 of 2 elements, first at [0]: expected 3, got 2
//
// A `vector.load` runs along the last dimensions of its buffer. It is folded
// through a subview that drops the last ones of its source, and so runs along
// those and reads other elements. A load of rank 2 has no lowering to LLVM, so
// `load_one_row` then narrows it to the row that is used.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --transform-interpreter=entry-point=vector_drop_inner_most_unit_dims_from_xfer_ops --transform-interpreter=entry-point=vector_lower_transfer --fold-memref-alias-ops
// target: rewrite
// signature: wrong-result LoadOpOfSubViewOpFolder on vector.load

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --transform-interpreter=entry-point=vector_drop_inner_most_unit_dims_from_xfer_ops \
// RUN:   --transform-interpreter=entry-point=vector_lower_transfer \
// RUN:   --fold-memref-alias-ops --transform-interpreter=entry-point=load_one_row \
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

func.func @kernel(%arg0: tensor<2x2x1x1xi8>) -> tensor<2xi8> {
  %c0 = arith.constant 0 : index
  %c0_i8 = arith.constant 0 : i8
  %0 = vector.transfer_read %arg0[%c0, %c0, %c0, %c0], %c0_i8 {in_bounds = [true, true, true, true]} : tensor<2x2x1x1xi8>, vector<2x2x1x1xi8>
  %1 = vector.shape_cast %0 : vector<2x2x1x1xi8> to vector<2x2xi8>
  %2 = vector.extract %1[1] : vector<2xi8> from vector<2x2xi8>
  %3 = tensor.empty() : tensor<2xi8>
  %4 = vector.transfer_write %2, %3[%c0] {in_bounds = [true]} : vector<2xi8>, tensor<2xi8>
  return %4 : tensor<2xi8>
}

func.func @main() -> tensor<2xi8> {
  %cst = arith.constant dense<[[[[1]], [[2]]], [[[3]], [[4]]]]> : tensor<2x2x1x1xi8>
  %0 = call @kernel(%cst) : (tensor<2x2x1x1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_drop_inner_most_unit_dims_from_xfer_ops(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @vector_lower_transfer(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @load_one_row(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi8>)
  call @check0(%results#0) : (tensor<2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi8>) {
  %wants = arith.constant dense<[3, 4]> : tensor<2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi8>
    %want = tensor.extract %wants[%i0] : tensor<2xi8>
    %same = arith.cmpi eq, %got, %want : i8
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i8
    }
  }
  return
}
