// wrong-result  transform-interpreter / loop_peel
// result 0 differs in 1 of 1 elements, first at [0, 0, 0]: expected 1, got 0
//
// With peel_front, the first trip is split off without a look at the upper
// bound, so it runs though the loop has no trips. An scf.for whose upper bound
// is not above its lower one must not run. Fixed upstream by
// llvm-project#223257.
//
// passes: --lower-affine --transform-interpreter=entry-point=loop_peel
// target: rewrite
// signature: wrong-result loop_peel
// symptom: wrong-result loop_peel on tensor.extract
// symptom: wrong-result loop_peel on tensor.extract_slice
// symptom: wrong-result loop_peel on affine.delinearize_index
// symptom: wrong-result loop_peel on memref.store
// features: affine.for affine.store bufferization.materialize_in_destination memref.alloc memref.load memref.store scf.for tensor.insert vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --lower-affine \
// RUN:   --transform-interpreter=entry-point=loop_peel --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> memref<1x1x1xi32> {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<1x1x1xi32>, memref<1x1x1xi32>) -> ()
  affine.for %arg1 = 0 to 1 {
    affine.for %arg2 = 0 to min affine_map<(d0) -> (1, d0)>(%arg1) {
      affine.for %arg3 = 0 to 1 {
        %c0_i32 = arith.constant 0 : i32
        affine.store %c0_i32, %alloc[%arg1, %arg2, %arg3] : memref<1x1x1xi32>
      }
    }
  }
  return %alloc : memref<1x1x1xi32>
}

func.func @main() -> memref<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> memref<1x1x1xi32>
  return %0 : memref<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_peel(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["scf.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:1, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.op<"scf.for">
      %new:2 = transform.loop.peel %op {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<1x1x1xi32>)
  call @check0(%results#0) : (memref<1x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<1x1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<1x1x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xi32>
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
