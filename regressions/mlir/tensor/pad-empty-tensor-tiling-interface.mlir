// invalid-ir  transform-interpreter / pad_tiling_interface
// offset 0 is out-of-bounds: 0 >= 0
//
// The result of a padded op is sliced back to its size. For an empty tensor,
// that is a slice which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=pad_tiling_interface
// target: rewrite
// signature: invalid-ir pad_tiling_interface
// features: scf.for scf.while

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pad_tiling_interface \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x0xi32>) -> tensor<0x1xi32> {
  %0 = tensor.empty() : tensor<0x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x0xi32>) outs(%0 : tensor<0x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<0x1xi32>
  return %1 : tensor<0x1xi32>
}

func.func @main() -> tensor<0x1xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst) : (tensor<1x0xi32>) -> tensor<0x1xi32>
  return %0 : tensor<0x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_tiling_interface(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.pad_tiling_interface %op to padding_sizes [2, 2] pad_to_multiple_of {padding_values = [0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
