// invalid-ir  transform-interpreter / UnrollTransferWritePattern on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// A write is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=gpu_unroll_vectors_subgroup_mma
// target: rewrite
// signature: invalid-ir UnrollTransferWritePattern on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=gpu_unroll_vectors_subgroup_mma \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x1x1xi32>, %arg1: vector<2x1x1xi32>, %arg2: index, %arg3: vector<2x1x1xi1>) -> tensor<2x1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.mask %arg3 { vector.transfer_write %arg1, %arg0[%arg2, %c0, %c0] {in_bounds = [false, true, true]} : vector<2x1x1xi32>, tensor<2x1x1xi32> } : vector<2x1x1xi1> -> tensor<2x1x1xi32>
  return %0 : tensor<2x1x1xi32>
}

func.func @main() -> tensor<2x1x1xi32> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %cst_0 = arith.constant dense<[[[1]], [[2]]]> : vector<2x1x1xi32>
  %c1 = arith.constant 1 : index
  %cst_1 = arith.constant dense<[[[true]], [[false]]]> : vector<2x1x1xi1>
  %0 = call @kernel(%cst, %cst_0, %c1, %cst_1) : (tensor<2x1x1xi32>, vector<2x1x1xi32>, index, vector<2x1x1xi1>) -> tensor<2x1x1xi32>
  return %0 : tensor<2x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @gpu_unroll_vectors_subgroup_mma(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.gpu.unroll_vectors_subgroup_mma [1, 1, 1]
    } : !transform.any_op
    transform.yield
  }
}
