// invalid-ir  transform-interpreter / VectorContractToFMA on vector.contract
// 'vector.mask' op expects only one operation to mask
//
// A contract is rewritten inside its vector.mask. The region of a vector.mask
// may hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=x86vector_vector_contract_to_fma
// target: rewrite
// signature: invalid-ir VectorContractToFMA on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=x86vector_vector_contract_to_fma \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x2xf32>, %arg1: vector<2x1xi1>) -> tensor<2xf32> {
  %cst = arith.constant dense<1.000000e+00> : vector<1xf32>
  %cst_0 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : vector<2xf32>
  %0 = vector.mask %arg1 { vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %cst, %cst_0 : vector<1x2xf32>, vector<1xf32> into vector<2xf32> } : vector<2x1xi1> -> vector<2xf32>
  %1 = tensor.empty() : tensor<2xf32>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %0, %1[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>
  return %2 : tensor<2xf32>
}

func.func @main() -> tensor<2xf32> {
  %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00]]> : vector<1x2xf32>
  %cst_0 = arith.constant dense<[[true], [false]]> : vector<2x1xi1>
  %0 = call @kernel(%cst, %cst_0) : (vector<1x2xf32>, vector<2x1xi1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @x86vector_vector_contract_to_fma(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.x86vector.vector_contract_to_fma
    } : !transform.any_op
    transform.yield
  }
}
