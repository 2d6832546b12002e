// invalid-ir  transform-interpreter / vectorize_children on vector.shape_cast
// 'vector.shape_cast' op gives a vector<1x0x1xf32>, whose sizes are not all positive
//
// A tensor may have a size of 0, and a vector may not. An unpack into an empty
// tensor is vectorized all the same, and the result does not parse. A transform
// must leave valid IR, or fail.
//
// passes: --linalg-block-pack-matmul=block-factors=1,1,1 --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on vector.shape_cast

// XFAIL: *
// RUN: mlir-opt %s --linalg-block-pack-matmul=block-factors=1,1,1 \
// RUN:   --transform-interpreter=entry-point=vectorize_children --symbol-dce \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1x0x1xf32>, %arg1: tensor<1x0x1xf32>, %arg2: tensor<1x1x1xf32>) -> tensor<1x0x1xf32> {
  %0 = linalg.batch_matmul ins(%arg0, %arg2 : tensor<1x0x1xf32>, tensor<1x1x1xf32>) outs(%arg1 : tensor<1x0x1xf32>) -> tensor<1x0x1xf32>
  return %0 : tensor<1x0x1xf32>
}

func.func @main() -> tensor<1x0x1xf32> {
  %cst = arith.constant dense<> : tensor<1x0x1xf32>
  %cst_0 = arith.constant dense<> : tensor<1x0x1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x0x1xf32>, tensor<1x0x1xf32>, tensor<1x1x1xf32>) -> tensor<1x0x1xf32>
  return %0 : tensor<1x0x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
