// invalid-ir  transform-interpreter / CastAwayContractionLeadingOneDim on vector.contract
// 'vector.mask' op expects a 'vector<2x2xi1>' mask for the maskable operation
//
// A masked contract loses the leading unit dimension of its accumulator, and
// its mask loses its own first dimension. The mask is defined to have the order
// of the loops, in which that one may come anywhere. A pattern must leave valid
// IR.
//
// passes: --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim
// target: rewrite
// signature: invalid-ir CastAwayContractionLeadingOneDim on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<2xi1>, %arg1: vector<2x1x2xi1>, %arg2: vector<2x1x2xi1>) -> tensor<1x2xi8> {
  %cst = arith.constant dense<true> : vector<1x2xi1>
  %0 = vector.mask %arg1 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>], iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>} %arg0, %arg2, %cst : vector<2xi1>, vector<2x1x2xi1> into vector<1x2xi1> } : vector<2x1x2xi1> -> vector<1x2xi1>
  %1 = arith.extsi %0 : vector<1x2xi1> to vector<1x2xi8>
  %2 = tensor.empty() : tensor<1x2xi8>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0, %c0] {in_bounds = [true, true]} : vector<1x2xi8>, tensor<1x2xi8>
  return %3 : tensor<1x2xi8>
}

func.func @main() -> tensor<1x2xi8> {
  %cst = arith.constant dense<[true, false]> : vector<2xi1>
  %cst_0 = arith.constant dense<[[[true, false]], [[true, false]]]> : vector<2x1x2xi1>
  %cst_1 = arith.constant dense<[[[true, false]], [[true, false]]]> : vector<2x1x2xi1>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (vector<2xi1>, vector<2x1x2xi1>, vector<2x1x2xi1>) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_cast_away_vector_leading_one_dim(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}
