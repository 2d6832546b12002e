// invalid-ir  transform-interpreter / TransferWriteNonPermutationLowering on vector.transfer_write
// 'vector.transfer_write' op inferred mask type ('vector<1x1x1x2x1xi1>') and mask operand type ('vector<1x1x2x1x1xi1>') don't match
//
// The dimensions that the write skips are added to the end of its mask,
// wherever they lie in the memory. A mask is defined to have the memory's
// order.
//
// passes: --transform-interpreter=entry-point=vector_transfer_permutation_patterns
// target: rewrite
// signature: invalid-ir TransferWriteNonPermutationLowering on vector.transfer_write
// symptom: invalid-ir vectorize_and_forward_copies on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_transfer_permutation_patterns \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x2x1xi8>, %arg1: vector<1x1x2x1xi1>) -> tensor<1x1x1x2x1xi8> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<1> : vector<1x1x2x1xi8>
  %0 = vector.transfer_write %cst, %arg0[%c0, %c0, %c0, %c0, %c0], %arg1 {in_bounds = [true, true, true, true], permutation_map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d2, d3, d4)>} : vector<1x1x2x1xi8>, tensor<1x1x1x2x1xi8>
  return %0 : tensor<1x1x1x2x1xi8>
}

func.func @main() -> tensor<1x1x1x2x1xi8> {
  %cst = arith.constant dense<[[[[[1], [2]]]]]> : tensor<1x1x1x2x1xi8>
  %cst_0 = arith.constant dense<[[[[true], [false]]]]> : vector<1x1x2x1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x2x1xi8>, vector<1x1x2x1xi1>) -> tensor<1x1x1x2x1xi8>
  return %0 : tensor<1x1x1x2x1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_transfer_permutation_patterns(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}
