// invalid-ir  transform-interpreter / vectorize_children on vector.transfer_write
// 'vector.transfer_write' op inferred mask type ('vector<1x1x2xi1>') and mask operand type ('vector<1x2x1xi1>') don't match
//
// A write that skips a dimension gets a unit dimension for it. In the mask that
// is put at the end, and not in the memory's order, which the verifier asks
// for.
//
// passes: --transform-interpreter=entry-point=vectorize_children
// target: rewrite
// signature: invalid-ir vectorize_children on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_children \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x2xi32>, %arg1: vector<1x2xi1>) {
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty() : tensor<2x2x2x2x1xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<2x2x2x2x1xi32>) -> tensor<2x2x2x2x1xi32>
  %alloc = memref.alloc() : memref<2x2x2x2x1xi32>
  bufferization.materialize_in_destination %1 in writable %alloc : (tensor<2x2x2x2x1xi32>, memref<2x2x2x2x1xi32>) -> ()
  %subview = memref.subview %alloc[0, 0, 0, 0, 0] [2, 2, 2, 2, 1] [1, 1, 1, 1, 1] : memref<2x2x2x2x1xi32> to memref<2x2x2x2xi32, strided<[8, 4, 2, 1]>>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg0, %subview[%c0, %c1, %c0, %c0], %arg1 {permutation_map = affine_map<(d0, d1, d2, d3) -> (d1, d3)>} : vector<1x2xi32>, memref<2x2x2x2xi32, strided<[8, 4, 2, 1]>>
  return
}

func.func @main() {
  %cst = arith.constant dense<[[1, 2]]> : vector<1x2xi32>
  %cst_0 = arith.constant dense<[[true, false]]> : vector<1x2xi1>
  call @kernel(%cst, %cst_0) : (vector<1x2xi32>, vector<1x2xi1>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_children(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
