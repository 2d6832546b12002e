// invalid-ir  transform-interpreter / TransferOpConversion on vector.transfer_write
// 'vector.transfer_write' op inferred mask type ('vector<2x1xi1>') and mask operand type ('vector<1x1xi1>') don't match
//
// The mask is unpacked along the dimensions of the vector. It is defined to
// have those of the memory, before any permutation.
//
// passes: --transform-interpreter=entry-point=vector_transfer_to_scf
// target: rewrite
// signature: invalid-ir TransferOpConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vector_transfer_to_scf \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<2x1x1x1xi1>, %arg1: vector<1x1x2x1xi32>) {
  %alloc = memref.alloc() : memref<2x1x1x1xi32>
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg1, %alloc[%c2, %c0, %c0, %c0], %arg0 {in_bounds = [true, true, false, true], permutation_map = affine_map<(d0, d1, d2, d3) -> (d1, d2, d0, d3)>} : vector<1x1x2x1xi32>, memref<2x1x1x1xi32>
  return
}

func.func @main() {
  %cst = arith.constant dense<[[[[true]]], [[[false]]]]> : vector<2x1x1x1xi1>
  %cst_0 = arith.constant dense<[[[[1], [2]]]]> : vector<1x1x2x1xi32>
  call @kernel(%cst, %cst_0) : (vector<2x1x1x1xi1>, vector<1x1x2x1xi32>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_transfer_to_scf(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = false
    } : !transform.any_op
    transform.yield
  }
}
