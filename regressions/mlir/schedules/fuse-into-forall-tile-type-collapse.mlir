// invalid-ir  transform-interpreter / fuse_into_containing_op on tensor.collapse_shape
// 'tensor.collapse_shape' op expected dimension 0 of collapsed type to be static value of 2
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has a dynamic type or a lower rank, and the tile of the
// producer that replaces it does not.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.fill ins(%c1_i32 : i32) outs(%arg0 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %1 = scf.forall (%arg1) in (%c2) shared_outs(%arg2 = %0) -> (tensor<2x2xi32>) {
    %extracted_slice = tensor.extract_slice %arg2[1, 0] [%c1, 2] [1, 1] : tensor<2x2xi32> to tensor<?x2xi32>
    %collapsed = tensor.collapse_shape %extracted_slice [[0, 1]] : tensor<?x2xi32> into tensor<?xi32>
    %extracted = tensor.extract %collapsed[%arg1] : tensor<?xi32>
    %inserted = tensor.insert %extracted into %extracted_slice[%c0, %arg1] : tensor<?x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %inserted into %arg2[1, 0] [%c1, 2] [1, 1] : tensor<?x2xi32> into tensor<2x2xi32>
    }
  }
  return %1 : tensor<2x2xi32>
}

func.func @main() -> tensor<2x2xi32> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = call @kernel(%cst) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_into_containing_op(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.fill", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %every_loop = transform.structured.match ops{["scf.forall", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop, %after_loop = transform.split_handle %every_loop {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
