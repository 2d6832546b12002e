// invalid-ir  transform-interpreter / tile_pad on tensor.yield
// 'tensor.yield' op uses a value that has been erased
//
// The padding value may be defined inside the pad's region. The tiled op goes
// on using it, after that region has been erased.
//
// passes: --transform-interpreter=entry-point=tile_pad
// target: rewrite
// signature: invalid-ir tile_pad
// symptom: invalid-ir fuse_along_reduction
// symptom: invalid-ir fuse_into_containing_op
// features: contraction scf.for tensor.extract_slice tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_pad --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x2xi32> {
  %padded = tensor.pad %arg0 low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index):
    %c1_i32 = arith.constant 1 : i32
    tensor.yield %c1_i32 : i32
  } : tensor<1x1x1xi32> to tensor<1x1x2xi32>
  return %padded : tensor<1x1x2xi32>
}

func.func @main() -> tensor<1x1x2xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<1x1x2xi32>
  return %0 : tensor<1x1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
