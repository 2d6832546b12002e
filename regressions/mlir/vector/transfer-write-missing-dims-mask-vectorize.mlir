// invalid-ir  transform-interpreter / vectorize_and_forward_copies on vector.transfer_write
// 'vector.transfer_write' op inferred mask type ('vector<1x1x2x1xi1>') and mask operand type ('vector<1x2x1x1xi1>') don't match
//
// The vectorizer's patterns give a write a unit dimension for each that it
// skips. Those of its mask are put at the end, whatever their place in the
// vector, and the verifier rejects the mask.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: invalid-ir vectorize_and_forward_copies on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
// RUN:   --symbol-dce

func.func @kernel(%arg0: index, %arg1: vector<1x2x1xi32>, %arg2: vector<1x2x1xi1>, %arg3: tensor<1x1x1x1xi32>) {
  %alloc = memref.alloc() : memref<1x1x1x1xi32>
  bufferization.materialize_in_destination %arg3 in writable %alloc : (tensor<1x1x1x1xi32>, memref<1x1x1x1xi32>) -> ()
  %subview = memref.subview %alloc[0, 0, 0, 0] [1, 1, 1, 1] [1, 1, 1, 1] : memref<1x1x1x1xi32> to memref<1x1x1x1xi32, strided<[1, 1, 1, 1]>>
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg1, %subview[%c0, %arg0, %arg0, %arg0], %arg2 {in_bounds = [true, false, true], permutation_map = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>} : vector<1x2x1xi32>, memref<1x1x1x1xi32, strided<[1, 1, 1, 1]>>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[[1], [2]]]> : vector<1x2x1xi32>
  %cst_0 = arith.constant dense<[[[true], [false]]]> : vector<1x2x1xi1>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1x1xi32>
  call @kernel(%c0, %cst, %cst_0, %cst_1) : (index, vector<1x2x1xi32>, vector<1x2x1xi1>, tensor<1x1x1x1xi32>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
