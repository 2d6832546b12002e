// invalid-ir  transform-interpreter / ContractionOpToOuterProductOpLowering on vector.contract
// 'vector.mask' op expects a 'vector<2x1xi1>' mask for the maskable operation
//
// For a transposed result the lowering swaps the operands of its outer
// products, but not the dimensions of their mask. A pattern must leave valid
// IR.
//
// passes: --transform-interpreter=entry-point=vector_lower_contraction
// target: rewrite
// signature: invalid-ir ContractionOpToOuterProductOpLowering on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_lower_contraction \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x1xi1>, %arg1: vector<2x1xi32>) -> tensor<2x1xi32> {
  %cst = arith.constant dense<[[true], [false]]> : vector<2x1xi1>
  %cst_0 = arith.constant dense<[[[true], [false]]]> : vector<1x2x1xi1>
  %0 = vector.mask %cst_0 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d0)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %cst, %arg1 : vector<1x1xi1>, vector<2x1xi1> into vector<2x1xi32> } : vector<1x2x1xi1> -> vector<2x1xi32>
  %1 = tensor.empty() : tensor<2x1xi32>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %0, %1[%c0, %c0] {in_bounds = [true, true]} : vector<2x1xi32>, tensor<2x1xi32>
  return %2 : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<true> : vector<1x1xi1>
  %cst_0 = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<1x1xi1>, vector<2x1xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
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
