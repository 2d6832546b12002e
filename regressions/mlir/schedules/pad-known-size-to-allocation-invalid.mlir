// invalid-ir  transform-interpreter / bufferize_to_allocation on arith.constant
// 'arith.constant' op attribute 'value' failed to satisfy constraint: TypedAttr instance
//
// `tensor.pad` is among the ops that the transform lists as supported. Where
// its result type is dynamic and its size is known, it is left with a constant
// that has no value.
//
// passes: --transform-interpreter=entry-point=bufferize_to_allocation
// target: rewrite
// signature: invalid-ir bufferize_to_allocation on arith.constant
// symptom: invalid-ir fold on linalg.generic
// symptom: invalid-ir bufferize_to_allocation
// features: tensor.insert_slice tensor.pad

// With threads, mlir-opt may hang as it aborts.
// XFAIL: *
// RUN: mlir-opt %s --mlir-disable-threading \
// RUN:   --transform-interpreter=entry-point=bufferize_to_allocation \
// RUN:   --symbol-dce

func.func @kernel(%arg0: i32) -> tensor<?xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %padded = tensor.pad %cast low[0] high[1] {
  ^bb0(%arg1: index):
    tensor.yield %arg0 : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %padded : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%c1_i32) : (i32) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @bufferize_to_allocation(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !transform.any_op
    transform.yield
  }
}
