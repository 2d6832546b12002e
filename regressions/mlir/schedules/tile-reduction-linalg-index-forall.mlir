// wrong-result  transform-interpreter / tile_reduction_using_forall
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 2, got 1
//
// `linalg.index` gives the position in the whole loop. In a thread's part of a
// reduction, it lacks the offset at which that part starts.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall
// target: rewrite
// signature: wrong-result tile_reduction_using_forall
// features: tensor.extract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>], iterator_types = ["reduction", "parallel", "parallel"]} ins(%arg0 : tensor<2x1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %1 = linalg.index 0 : index
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.addi %out, %2 : i32
    linalg.yield %3 : i32
  } -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xi32>)
  call @check0(%results#0) : (tensor<1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi32>) {
  %wants = arith.constant dense<2> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
