// invalid-ir  transform-interpreter / promote_subviews on linalg.reduce
// 'linalg.reduce' op init dimensions [1] doesn't match input dimensions after reduction [-9223372036854775808]
//
// A promoted operand gets a type with dynamic sizes, whatever it had.
// `linalg.reduce` wants the sizes of its operands alike.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=promote_subviews
// target: rewrite
// signature: invalid-ir promote_subviews on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=promote_subviews --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi1>, %arg1: tensor<1xi1>) -> tensor<1xi1> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 1] [1, 1] : tensor<1x1xi1> to tensor<1x1xi1>
  %reduced = linalg.reduce ins(%extracted_slice : tensor<1x1xi1>) outs(%arg1 : tensor<1xi1>) dimensions = [0] 
    (%in: i1, %init: i1) {
      %true = arith.constant true
      linalg.yield %true : i1
    }
  return %reduced : tensor<1xi1>
}

func.func @main() -> tensor<1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1xi1>
  %cst_0 = arith.constant dense<true> : tensor<1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi1>, tensor<1xi1>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @promote_subviews(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.reduce", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.promote %op {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
