// invalid-ir  transform-interpreter / UnrollContractionPattern on vector.contract
// 'vector.mask' op expects only one operation to mask
//
// A contract is rewritten inside its vector.mask. The region of a vector.mask
// may hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=gpu_unroll_vectors_subgroup_mma
// target: rewrite
// signature: invalid-ir UnrollContractionPattern on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=gpu_unroll_vectors_subgroup_mma \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x1xi32>, %arg1: vector<2x1xi32>, %arg2: vector<2x1xi32>, %arg3: vector<2x1x1xi1>) -> tensor<2x1xi32> {
  %cst = arith.constant dense<1> : vector<1x1xi32>
  %0 = vector.mask %arg3 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg1, %cst, %arg2 : vector<2x1xi32>, vector<1x1xi32> into vector<2x1xi32> } : vector<2x1x1xi1> -> vector<2x1xi32>
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<2x1xi32>, tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %cst_0 = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %cst_1 = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %cst_2 = arith.constant dense<[[[true]], [[false]]]> : vector<2x1x1xi1>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<2x1xi32>, vector<2x1xi32>, vector<2x1xi32>, vector<2x1x1xi1>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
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
