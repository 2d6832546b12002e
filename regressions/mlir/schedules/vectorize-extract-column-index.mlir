// invalid-ir  transform-interpreter / vectorize_extract on vector.shape_cast
// 'vector.shape_cast' op has different number of elements at source (2) and result (1)
//
// The row to read differs in each iteration of the only loop that is longer
// than 1. It is taken for a load from one place, and the vector of rows is cast
// to a single lane.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on vector.shape_cast

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<2x1xi32> {
  %cst = arith.constant dense<0> : tensor<2xi32>
  %0 = tensor.empty() : tensor<2x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%cst : tensor<2xi32>) outs(%0 : tensor<2x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %2 = arith.index_cast %in : i32 to index
    %c0 = arith.constant 0 : index
    %extracted = tensor.extract %arg0[%2, %c0] : tensor<1x1xi32>
    linalg.yield %extracted : i32
  } -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
