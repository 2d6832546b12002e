// invalid-ir  transform-interpreter / vectorize_masked_extract on vector.mask
// 'vector.mask' op expects a 'vector<5xi1>' mask for the maskable operation
//
// A contiguous `extract` from a tensor of lower rank than the loops becomes a
// read that broadcasts. That read gets the mask of all the loops, which the
// verifier rejects.
//
// passes: --transform-interpreter=entry-point=vectorize_masked_extract
// target: rewrite
// signature: invalid-ir vectorize_masked_extract on vector.mask

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vectorize_masked_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2xi32>) -> tensor<1x2xi32> {
  %0 = tensor.empty() : tensor<1x2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<1x2xi32>) {
  ^bb0(%out: i32):
    %2 = linalg.index 1 : index
    %extracted = tensor.extract %arg0[%2] : tensor<2xi32>
    linalg.yield %extracted : i32
  } -> tensor<1x2xi32>
  return %1 : tensor<1x2xi32>
}

func.func @main() -> tensor<1x2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = call @kernel(%cst) : (tensor<2xi32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 5] {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
