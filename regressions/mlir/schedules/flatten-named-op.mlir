// invalid-ir  transform-interpreter / flatten_elementwise on linalg.elementwise
// 'linalg.elementwise' op expected operand #0 rank (1) to match the result rank of indexing_map (2)
//
// The op is to fail where it cannot flatten. It gives a `linalg.elementwise`
// flat operands, and leaves its indexing maps as they were. So it does with the
// attributes of a `transpose` or a `broadcast`.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=flatten_elementwise
// target: rewrite
// signature: invalid-ir flatten_elementwise on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=flatten_elementwise --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%arg0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @flatten_elementwise(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.elementwise", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
