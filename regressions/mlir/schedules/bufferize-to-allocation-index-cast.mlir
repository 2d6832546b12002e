// invalid-ir  transform-interpreter / bufferize_to_allocation
// element types do not match
//
// The operands of the op are bufferized with it. For the result of an
// `index_cast`, the buffer gets the element type of that op's operand.
//
// passes: --transform-interpreter=entry-point=bufferize_to_allocation
// target: rewrite
// signature: invalid-ir bufferize_to_allocation
// features: elementwise input0-reduced-last

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=bufferize_to_allocation \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xindex>, %arg1: tensor<1x1xi64>, %arg2: tensor<1xi64>) -> tensor<1xi64> {
  %0 = arith.index_cast %arg0 : tensor<1xindex> to tensor<1xi64>
  %1 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>] ins(%0, %arg1 : tensor<1xi64>, tensor<1x1xi64>) outs(%arg2 : tensor<1xi64>) -> tensor<1xi64>
  return %1 : tensor<1xi64>
}

func.func @main() -> tensor<1xi64> {
  %cst = arith.constant dense<1> : tensor<1xindex>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi64>
  %cst_1 = arith.constant dense<1> : tensor<1xi64>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1xindex>, tensor<1x1xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %0 : tensor<1xi64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @bufferize_to_allocation(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.contract", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %buffer, %new = transform.structured.bufferize_to_allocation %op : !transform.any_op
    transform.yield
  }
}
