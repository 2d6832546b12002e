// wrong-result  transform-interpreter / loop_unroll
// result 0 differs in 3 of 4 elements, first at [0, 1, 0]: expected 1, got 2
//
// The distance between the bounds of this loop does not fit in an i32, though
// no value of its counter overflows. Its three trips are lost.
//
// passes: --transform-interpreter=entry-point=loop_unroll
// target: rewrite
// signature: wrong-result loop_unroll
// symptom: wrong-result loop_unroll on scf.for
// features: scf.for

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=loop_unroll \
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

func.func @kernel() -> tensor<2x2x1xi32> {
  %cst = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %c1073741824_i32 = arith.constant 1073741824 : i32
  %c-1610612736_i32 = arith.constant -1610612736 : i32
  %c1610612736_i32 = arith.constant 1610612736 : i32
  %0 = scf.for %arg0 = %c-1610612736_i32 to %c1610612736_i32 step %c1073741824_i32 iter_args(%arg1 = %cst) -> (tensor<2x2x1xi32>)  : i32 {
    %cst_0 = arith.constant dense<1> : tensor<2x2x1xi32>
    scf.yield %cst_0 : tensor<2x2x1xi32>
  }
  return %0 : tensor<2x2x1xi32>
}

func.func @main() -> tensor<2x2x1xi32> {
  %0 = call @kernel() : () -> tensor<2x2x1xi32>
  return %0 : tensor<2x2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_unroll(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      transform.loop.unroll %op {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2x1xi32>)
  call @check0(%results#0) : (tensor<2x2x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2x1xi32>) {
  %wants = arith.constant dense<1> : tensor<2x2x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x2x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x2x1xi32>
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
