// wrong-result  transform-interpreter / vectorize_and_forward_copies
// result 0 differs in 2 of 4 elements, first at [1, 0]: expected 1, got 0
//
// A read of a buffer is forwarded to the source of a copy that covers only a
// part of it, and gives its padding for the rest. A read in bounds is defined
// to give what the buffer holds, which an earlier write put there.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: wrong-result vectorize_and_forward_copies
// features: tensor.insert_slice tensor.pad vector.interleave vector.transfer_read vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x1xi8>) -> tensor<2x2xi8> {
  %cst = arith.constant dense<1> : tensor<2x1xi8>
  %inserted_slice = tensor.insert_slice %arg0 into %cst[0, 0] [1, 1] [1, 1] : tensor<1x1xi8> into tensor<2x1xi8>
  %c0 = arith.constant 0 : index
  %c0_i8 = arith.constant 0 : i8
  %0 = vector.transfer_read %inserted_slice[%c0, %c0], %c0_i8 {in_bounds = [true, true]} : tensor<2x1xi8>, vector<2x1xi8>
  %1 = vector.interleave %0, %0 : vector<2x1xi8> -> vector<2x2xi8>
  %2 = tensor.empty() : tensor<2x2xi8>
  %3 = vector.transfer_write %1, %2[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi8>, tensor<2x2xi8>
  return %3 : tensor<2x2xi8>
}

func.func @main() -> tensor<2x2xi8> {
  %cst = arith.constant dense<1> : tensor<1x1xi8>
  %0 = call @kernel(%cst) : (tensor<1x1xi8>) -> tensor<2x2xi8>
  return %0 : tensor<2x2xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2xi8>)
  call @check0(%results#0) : (tensor<2x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2xi8>) {
  %wants = arith.constant dense<1> : tensor<2x2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<2x2xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x2xi8>
      %same = arith.cmpi eq, %got, %want : i8
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i8
      }
    }
  }
  return
}
