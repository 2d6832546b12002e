// wrong-result  transform-interpreter / fuse_along_reduction
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 7, got 4
//
// Only `scf.forall` is said to need parallel loops. When a reduction loop is
// tiled, the producer of the init is fused into it, and each tile starts its
// sum afresh.
//
// passes: --transform-interpreter=entry-point=fuse_along_reduction
// target: rewrite
// signature: wrong-result fuse_along_reduction

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=fuse_along_reduction \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<3x1xi8>, %arg1: tensor<1x1xi8>) -> tensor<1x1xi8> {
  %c1_i8 = arith.constant 1 : i8
  %0 = linalg.fill ins(%c1_i8 : i8) outs(%arg1 : tensor<1x1xi8>) -> tensor<1x1xi8>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>], iterator_types = ["reduction", "parallel", "parallel"]} ins(%arg0 : tensor<3x1xi8>) outs(%0 : tensor<1x1xi8>) {
  ^bb0(%in: i8, %out: i8):
    %2 = arith.addi %out, %in : i8
    linalg.yield %2 : i8
  } -> tensor<1x1xi8>
  return %1 : tensor<1x1xi8>
}

func.func @main() -> tensor<1x1xi8> {
  %cst = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi8>
  %0 = call @kernel(%cst, %cst_0) : (tensor<3x1xi8>, tensor<1x1xi8>) -> tensor<1x1xi8>
  return %0 : tensor<1x1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_along_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xi8>)
  call @check0(%results#0) : (tensor<1x1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi8>) {
  %wants = arith.constant dense<7> : tensor<1x1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi8>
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
