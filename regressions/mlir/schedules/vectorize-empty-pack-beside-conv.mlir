// invalid-ir  transform-interpreter / vectorize_conv on vector.transpose
// 'vector.transpose' op gives a vector<1x1x0x1x1xi32>, whose sizes are not all positive
//
// A tensor may have a size of 0, and a vector may not. A pack of an empty
// tensor is vectorized all the same. A transform must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=vectorize_conv
// target: rewrite
// signature: invalid-ir vectorize_conv on vector.transpose

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_conv \
// RUN:   --symbol-dce \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x1x0x1xi32>, %arg1: tensor<1xi32>) -> (tensor<1x1x0x1x1xi32>, tensor<1xi32>) {
  %0 = tensor.empty() : tensor<1x1x0x1x1xi32>
  %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [1] into %0 : tensor<1x1x0x1xi32> -> tensor<1x1x0x1x1xi32>
  %1 = linalg.conv_1d ins(%arg1, %arg1 : tensor<1xi32>, tensor<1xi32>) outs(%arg1 : tensor<1xi32>) -> tensor<1xi32>
  return %pack, %1 : tensor<1x1x0x1x1xi32>, tensor<1xi32>
}

func.func @main() -> (tensor<1x1x0x1x1xi32>, tensor<1xi32>) {
  %cst = arith.constant dense<> : tensor<1x1x0x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %0:2 = call @kernel(%cst, %cst_0) : (tensor<1x1x0x1xi32>, tensor<1xi32>) -> (tensor<1x1x0x1x1xi32>, tensor<1xi32>)
  return %0#0, %0#1 : tensor<1x1x0x1x1xi32>, tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_conv(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
