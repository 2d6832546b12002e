// invalid-ir  transform-interpreter / CombineContractBroadcastMask on vector.contract
// 'vector.contract' op invalid accumulator/result vector shape
//
// A contract absorbs the broadcasts of its operands and drops the loops that
// they added, and what is left does not verify. A pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim --transform-interpreter=entry-point=vector_reduction_to_contract
// target: rewrite
// signature: invalid-ir CombineContractBroadcastMask on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim \
// RUN:   --transform-interpreter=entry-point=vector_reduction_to_contract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: vector<1x1x1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.transfer_read %arg0[%c0, %c0, %c0], %c0_i32 {in_bounds = [true, true, true]} : tensor<1x1x1xi32>, vector<1x1x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %1 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d0, d2)>, affine_map<(d0, d1, d2) -> ()>], iterator_types = ["reduction", "reduction", "reduction"], kind = #vector.kind<add>} %arg1, %0, %c1_i32 : vector<1x1x1xi32>, vector<1x1x1xi32> into i32
  return %1 : i32
}

func.func @main() -> i32 {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<1> : vector<1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi32>, vector<1x1x1xi32>) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_cast_away_vector_leading_one_dim(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @vector_reduction_to_contract(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}
