// invalid-ir  transform-interpreter / promote_subviews on linalg.broadcast
// 'linalg.broadcast' op input dim 0 should match init dim 1. input: -9223372036854775808, init: 4
//
// A promoted operand gets a type with dynamic sizes, whatever it had.
// `linalg.broadcast` wants the sizes of its operands alike.
//
// passes: --transform-interpreter=entry-point=split_multiway --one-shot-bufferize --transform-interpreter=entry-point=promote_subviews
// target: rewrite
// signature: invalid-ir promote_subviews on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=split_multiway \
// RUN:   --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=promote_subviews --symbol-dce

func.func @kernel(%arg0: tensor<5x1xi32>) -> tensor<1x5x1xi32> {
  %0 = tensor.empty() : tensor<1x5x1xi32>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<5x1xi32>) outs(%0 : tensor<1x5x1xi32>) dimensions = [0] 
  return %broadcasted : tensor<1x5x1xi32>
}

func.func @main() -> tensor<1x5x1xi32> {
  %cst = arith.constant dense<[[1], [2], [3], [4], [5]]> : tensor<5x1xi32>
  %0 = call @kernel(%cst) : (tensor<5x1xi32>) -> tensor<1x5x1xi32>
  return %0 : tensor<1x5x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_multiway(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %tiles, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 2} : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.split %op after %chunks {dimension = 1, multiway} : !transform.any_op, !transform.any_op
    transform.yield
  }
  transform.named_sequence @promote_subviews(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.promote %op {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
