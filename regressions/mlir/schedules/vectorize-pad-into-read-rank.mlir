// wrong-result  transform-interpreter / vectorize_children on vector.transfer_read
// introduces undefined behaviour: vector.transfer_read: [1, 0] is out of the bounds [1, 1]
//
// A read of a pad may become a read of its source only if it gives the padding
// where it is out of bounds. A read of one element has no dimension to mark so,
// and reads past the source.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: wrong-result vectorize_children on vector.transfer_read
// symptom: wrong-result vectorize_and_forward_copies on vector.transfer_read
// symptom: wrong-result PadOpVectorizationWithTransferReadPattern on tensor.pad

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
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

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg0 low[0, 0] high[1, 0] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1x1xi32> to tensor<2x1xi32>
  %extracted_slice = tensor.extract_slice %padded[1, 0] [1, 1] [1, 1] : tensor<2x1xi32> to tensor<i32>
  %0 = tensor.empty() : tensor<i32>
  %1 = linalg.add ins(%extracted_slice, %extracted_slice : tensor<i32>, tensor<i32>) outs(%0 : tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<i32>)
  call @check0(%results#0) : (tensor<i32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<i32>) {
  %wants = arith.constant dense<2> : tensor<i32>
  %got = tensor.extract %result[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
