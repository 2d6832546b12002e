// wrong-result  transform-interpreter / MaterializeTransferMask on vector.transfer_read
// introduces undefined behaviour: vector.transfer_read: [1, 0] is out of the bounds [1, 1]
//
// The mask that replaces the bounds check is computed from the last dimension
// of the memory, whichever one the vector runs along. Lanes past the end must
// be the padding.
//
// passes: --transform-interpreter=entry-point=vector_materialize_masks
// target: rewrite
// signature: wrong-result MaterializeTransferMask on vector.transfer_read
// symptom: wrong-result MaterializeTransferMask on vector.transfer_write
// symptom: invalid-ir MaterializeTransferMask on vector.transfer_write
// symptom: crash MaterializeTransferMask on vector.transfer_write

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_materialize_masks \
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
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.transfer_read %arg0[%c1, %c0], %c1_i32 {permutation_map = affine_map<(d0, d1) -> (d0)>} : tensor<1x1xi32>, vector<1xi32>
  %1 = vector.extract %0[0] : i32 from vector<1xi32>
  return %1 : i32
}

func.func @main() -> i32 {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_materialize_masks(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<1> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
