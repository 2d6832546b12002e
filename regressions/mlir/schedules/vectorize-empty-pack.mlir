// invalid-ir  transform-interpreter / vectorize_children on vector.transpose
// 'vector.transpose' op gives a vector<1x0x1x1xi32>, whose sizes are not all positive
//
// A tensor may have a size of 0, and a vector may not. A pack of an empty
// tensor is vectorized all the same, and the result does not parse. A transform
// must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on vector.transpose
// symptom: invalid-ir vectorize_children on vector.shape_cast

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x0xi32>) -> tensor<1x0x1x1xi32> {
  %0 = tensor.empty() : tensor<1x0x1x1xi32>
  %pack = linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [1, 1] into %0 : tensor<1x0xi32> -> tensor<1x0x1x1xi32>
  return %pack : tensor<1x0x1x1xi32>
}

func.func @main() -> tensor<1x0x1x1xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst) : (tensor<1x0xi32>) -> tensor<1x0x1x1xi32>
  return %0 : tensor<1x0x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
