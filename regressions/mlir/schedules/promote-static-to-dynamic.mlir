// invalid-ir  transform-interpreter / promote_subviews on linalg.map
// 'linalg.map' op expected shape of input (-9223372036854775808) to match shape of output (1)
//
// A promoted operand gets a type with dynamic sizes, whatever it had.
// `linalg.map` wants the sizes of its operands alike, as do `reduce`,
// `broadcast` and `transpose`.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=promote_subviews
// target: rewrite
// signature: invalid-ir promote_subviews on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=promote_subviews --symbol-dce

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<1xi8> {
  %extracted_slice = tensor.extract_slice %arg0[0] [1] [1] : tensor<1xi8> to tensor<1xi8>
  %mapped = linalg.map ins(%extracted_slice : tensor<1xi8>) outs(%arg0 : tensor<1xi8>)
    (%in: i8, %init: i8) {
      linalg.yield %in : i8
    }
  return %mapped : tensor<1xi8>
}

func.func @main() -> tensor<1xi8> {
  %cst = arith.constant dense<1> : tensor<1xi8>
  %0 = call @kernel(%cst) : (tensor<1xi8>) -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @promote_subviews(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.map", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.promote %op {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
