// invalid-ir  transform-interpreter / hoist_pad
// expected 1 offset values, got 3
//
// The op is to give a silenceable failure where it cannot hoist. For a pad of a
// rank-reducing slice, it makes a slice with the wrong number of offsets.
//
// passes: --transform-interpreter=entry-point=pad_tiling_interface --transform-interpreter=entry-point=hoist_pad
// target: rewrite
// signature: invalid-ir hoist_pad

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pad_tiling_interface \
// RUN:   --transform-interpreter=entry-point=hoist_pad --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg1 = %c0 to %c0 step %c1 iter_args(%arg2 = %arg0) -> (tensor<1x1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg2[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1xi32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%extracted_slice : tensor<1xi32>) {
    ^bb0(%out: i32):
      linalg.yield %out : i32
    } -> tensor<1xi32>
    %inserted_slice = tensor.insert_slice %1 into %arg2[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1xi32> into tensor<1x1x1xi32>
    scf.yield %inserted_slice : tensor<1x1x1xi32>
  }
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_tiling_interface(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.pad_tiling_interface %op to padding_sizes [2] {padding_values = [0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @hoist_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.hoist_pad %op by 1 loops : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
