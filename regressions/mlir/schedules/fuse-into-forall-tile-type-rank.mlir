// invalid-ir  transform-interpreter / fuse_into_containing_op
// expected type to be 'tensor<1x1x?x?xi32>' or a rank-reduced version. (size mismatch)
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has a dynamic type or a lower rank, and the tile of the
// producer that replaces it does not.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x?x?x?xi32>, %arg1: index) -> tensor<1x?x?x?xi32> {
  %transposed = linalg.transpose ins(%arg0 : tensor<1x?x?x?xi32>) outs(%arg0 : tensor<1x?x?x?xi32>) permutation = [0, 1, 2, 3] 
  %0 = scf.forall (%arg2, %arg3) in (1, 1) shared_outs(%arg4 = %transposed) -> (tensor<1x?x?x?xi32>) {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg4[0, 0, 0, 0] [1, 1, %c1, %arg1] [1, 1, 1, 1] : tensor<1x?x?x?xi32> to tensor<?x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg4[0, 0, 0, 0] [1, 1, %c1, %arg1] [1, 1, 1, 1] : tensor<?x?xi32> into tensor<1x?x?x?xi32>
    }
  }
  return %0 : tensor<1x?x?x?xi32>
}

func.func @main() -> tensor<1x?x?x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1x1xi32> to tensor<1x?x?x?xi32>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cast, %c1) : (tensor<1x?x?x?xi32>, index) -> tensor<1x?x?x?xi32>
  return %0 : tensor<1x?x?x?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_into_containing_op(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.transpose", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %every_loop = transform.structured.match ops{["scf.forall", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop, %after_loop = transform.split_handle %every_loop {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
