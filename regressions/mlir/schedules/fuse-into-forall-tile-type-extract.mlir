// invalid-ir  transform-interpreter / fuse_into_containing_op on tensor.extract
// 'tensor.extract' op incorrect number of indices for extract_element
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has a dynamic type or a lower rank, and the tile of the
// producer that replaces it does not.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op on tensor.extract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x?xi32>) -> tensor<1x?x1xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x?x1xi32>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<1x?xi32>) outs(%0 : tensor<1x?x1xi32>) dimensions = [2] 
  %1 = scf.forall (%arg1, %arg2) = (0, 0) to (%c1, %c1) step (2, %c1) shared_outs(%arg3 = %broadcasted) -> (tensor<1x?x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg3[0, 0, 0] [1, %c1, 1] [1, 1, 1] : tensor<1x?x1xi32> to tensor<1x?xi32>
    %extracted = tensor.extract %extracted_slice[%arg1, %arg2] : tensor<1x?xi32>
    %inserted = tensor.insert %extracted into %extracted_slice[%arg1, %arg2] : tensor<1x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %inserted into %arg3[0, 0, 0] [1, %c1, 1] [1, 1, 1] : tensor<1x?xi32> into tensor<1x?x1xi32>
    }
  }
  return %1 : tensor<1x?x1xi32>
}

func.func @main() -> tensor<1x?x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x?xi32>) -> tensor<1x?x1xi32>
  return %0 : tensor<1x?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_into_containing_op(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %every_loop = transform.structured.match ops{["scf.forall", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop, %after_loop = transform.split_handle %every_loop {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
