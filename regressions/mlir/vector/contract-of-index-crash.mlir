// crash  transform-interpreter / ContractionOpLowering on vector.contract
// died of signal 11 (Segmentation fault)
//
// The lowering multiplies indices with arith.mulf, whose folder then takes the
// constants for floats. vector.contract accepts index.
//
// passes: --transform-interpreter=entry-point=vector_lower_contraction
// target: rewrite
// signature: crash ContractionOpLowering on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_lower_contraction \
// RUN:   --symbol-dce

func.func @kernel() -> index {
  %cst = arith.constant dense<9> : vector<1xindex>
  %c1 = arith.constant 1 : index
  %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %cst, %cst, %c1 : vector<1xindex>, vector<1xindex> into index
  return %0 : index
}

func.func @main() -> index {
  %0 = call @kernel() : () -> index
  return %0 : index
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_contraction(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
    } : !transform.any_op
    transform.yield
  }
}
