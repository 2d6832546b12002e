// wrong-result  transform-interpreter / erase_dead_alloc_and_stores
// result 0 differs in 1 of 1 elements, first at [0]: expected -3, got 1
//
// An op with unknown effects may read and write its operands. A call is taken
// not to read the buffer that it is passed, and is erased with that buffer.
//
// passes: --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-affine-loops --transform-interpreter=entry-point=loop_outline --transform-interpreter=entry-point=erase_dead_alloc_and_stores
// target: rewrite
// signature: wrong-result erase_dead_alloc_and_stores
// features: bufferization.to_buffer memref.alloc memref.copy memref.reshape memref.store

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --convert-linalg-to-affine-loops \
// RUN:   --transform-interpreter=entry-point=loop_outline \
// RUN:   --transform-interpreter=entry-point=erase_dead_alloc_and_stores \
// RUN:   --symbol-dce --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<f32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
  %0 = tensor.empty() : tensor<1xf32>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<f32>) outs(%0 : tensor<1xf32>) dimensions = [0] 
  %1 = linalg.copy ins(%broadcasted : tensor<1xf32>) outs(%arg1 : tensor<1xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<-3.000000e+00> : tensor<f32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_outline(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:1, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      %new:2 = transform.loop.outline %op {func_name = "outlined"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
  transform.named_sequence @erase_dead_alloc_and_stores(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %functions : (!transform.any_op) -> ()
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xf32>)
  call @check0(%results#0) : (tensor<1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xf32>) {
  %wants = arith.constant dense<-3.000000e+00> : tensor<1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xf32>
    %want = tensor.extract %wants[%i0] : tensor<1xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}
