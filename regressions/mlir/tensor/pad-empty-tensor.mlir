// invalid-ir  transform-interpreter / pad_operands
// offset 0 is out-of-bounds: 0 >= 0
//
// The result of a padded op is sliced back to its size. For an empty tensor,
// that is a slice which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=pad_operands
// target: rewrite
// signature: invalid-ir pad_operands
// features: elementwise scf.for

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pad_operands \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<0xi32>) -> tensor<0xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<0xi32>) outs(%arg0 : tensor<0xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<0xi32>
  return %0 : tensor<0xi32>
}

func.func @main() -> tensor<0xi32> {
  %cst = arith.constant dense<> : tensor<0xi32>
  %0 = call @kernel(%cst) : (tensor<0xi32>) -> tensor<0xi32>
  return %0 : tensor<0xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.pad %op pad_to_multiple_of [2] {padding_values = [0 : i32, 0 : i32], padding_dimensions = [0], nofold_flags = [0, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
