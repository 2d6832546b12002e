// invalid-ir  transform-interpreter / rewrite_in_destination_passing_style on arith.constant
// 'arith.constant' op attribute 'value' failed to satisfy constraint: TypedAttr instance
//
// `tensor.pad` is among the ops that the transform lists as supported. Where
// its result type is dynamic and its size is known, it is left with a constant
// that has no value.
//
// passes: --transform-interpreter=entry-point=rewrite_in_destination_passing_style
// target: rewrite
// signature: invalid-ir rewrite_in_destination_passing_style on arith.constant

// With threads, mlir-opt may hang as it aborts.
// XFAIL: *
// RUN: mlir-opt %s --mlir-disable-threading \
// RUN:   --transform-interpreter=entry-point=rewrite_in_destination_passing_style \
// RUN:   --symbol-dce

func.func @kernel() -> tensor<1x?xf64> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf64>
  %c0 = arith.constant 0 : index
  %cst_0 = arith.constant 1.000000e+00 : f64
  %padded = tensor.pad %cst low[0, %c0] high[0, 1] {
  ^bb0(%arg0: index, %arg1: index):
    tensor.yield %cst_0 : f64
  } : tensor<1x1xf64> to tensor<1x?xf64>
  return %padded : tensor<1x?xf64>
}

func.func @main() -> tensor<1x?xf64> {
  %0 = call @kernel() : () -> tensor<1x?xf64>
  return %0 : tensor<1x?xf64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @rewrite_in_destination_passing_style(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.rewrite_in_destination_passing_style %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
