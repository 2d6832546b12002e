// invalid-ir  transform-interpreter / vectorize_masked_extract on vector.shape_cast
// 'vector.shape_cast' op has different number of elements at source (4) and result (1)
//
// An index that is loaded is the same in all iterations here. It is broadcast
// to the vector sizes, and then cast to a single lane.
//
// passes: --transform-interpreter=entry-point=vectorize_masked_extract
// target: rewrite
// signature: invalid-ir vectorize_masked_extract on vector.shape_cast

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vectorize_masked_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x2xi32>) -> tensor<1x1xi32> {
  %0 = tensor.empty() : tensor<1x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<1x1xi32>) {
  ^bb0(%out: i32):
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %arg1[%c0, %c0, %c1] : tensor<1x1x2xi32>
    %2 = arith.index_cast %extracted : i32 to index
    %extracted_0 = tensor.extract %arg0[%c0, %c0, %2] : tensor<1x1x1xi32>
    linalg.yield %extracted_0 : i32
  } -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<[[[1, 0]]]> : tensor<1x1x2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi32>, tensor<1x1x2xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [4, 1] {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
