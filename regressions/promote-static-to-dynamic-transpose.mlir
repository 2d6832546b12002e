// invalid-ir  transform-interpreter / promote_subviews on linalg.transpose
// 'linalg.transpose' op dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = -9223372036854775808
//
// A promoted operand gets a type with dynamic sizes, whatever it had.
// `linalg.transpose` wants the sizes of its operands alike.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=split_loop --transform-interpreter=entry-point=promote_subviews
// target: rewrite
// signature: invalid-ir promote_subviews on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=split_loop \
// RUN:   --transform-interpreter=entry-point=promote_subviews --symbol-dce

func.func @kernel(%arg0: tensor<3xi32>) -> tensor<3xi32> {
  %transposed = linalg.transpose ins(%arg0 : tensor<3xi32>) outs(%arg0 : tensor<3xi32>) permutation = [0] 
  return %transposed : tensor<3xi32>
}

func.func @main() -> tensor<3xi32> {
  %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %0 = call @kernel(%cst) : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_loop(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.transpose", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new = transform.structured.split %op after 2 {dimension = 0} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @promote_subviews(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.transpose", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.promote %op {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
