// wrong-result  transform-interpreter / loop_pipeline
// result 0 is 2xi32, expected 1xi32
//
// A loop that has run must return what its last iteration yields. If that value is
// from outside the loop, the pipelined loop returns the initial value instead.
//
// passes: --transform-interpreter=entry-point=loop_pipeline
// target: rewrite
// signature: wrong-result loop_pipeline

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_pipeline \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %cst = arith.constant dense<4> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0:2 = scf.for %arg1 = %c0 to %c2 step %c1 iter_args(%arg2 = %arg0, %arg3 = %c0) -> (tensor<?xi32>, index) {
    %dim = tensor.dim %arg2, %c0 : tensor<?xi32>
    %1 = arith.addi %arg3, %dim : index
    scf.yield %cast, %1 : tensor<?xi32>, index
  }
  return %0#0 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cast = tensor.cast %cst : tensor<2xi32> to tensor<?xi32>
  %0 = call @kernel(%cast) : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_pipeline(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.op<"scf.for">
      %new = transform.loop.pipeline %op {iteration_interval = 1} : (!transform.op<"scf.for">) -> !transform.any_op
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?xi32>)
  call @check0(%results#0) : (tensor<?xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?xi32>) {
  %wants = arith.constant dense<4> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<?xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
