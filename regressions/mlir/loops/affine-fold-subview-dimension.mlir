// invalid-ir  affine-fold-memref-alias-ops / AffineStoreOpOfSubViewOpFolder on affine.store
// 'affine.store' op operand cannot be used as a dimension id
//
// A store is folded through a subview whose offset is the counter of an
// scf.for, so its new index is no valid affine dimension. A pass must leave
// valid IR.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=tile_using_for --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir AffineStoreOpOfSubViewOpFolder on affine.store

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=tile_using_for --symbol-dce \
// RUN:   --convert-linalg-to-affine-loops --affine-fold-memref-alias-ops

func.func @kernel(%arg0: i32) -> tensor<1xi32> {
  %generated = tensor.generate  {
  ^bb0(%arg1: index):
    tensor.yield %arg0 : i32
  } : tensor<1xi32>
  return %generated : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%c1_i32) : (i32) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.map", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
