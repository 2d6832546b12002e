// invalid-ir  transform-interpreter / fuse_into_containing_op on scf.for
// 'scf.for' op 0-th init and 0-th region iter_arg have different type: 'tensor<1x1x1x1xi8>' != 'tensor<1x1x?x?xi8>'
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has constant sizes and a dynamic type, and the tile of the
// producer that replaces it has a static one.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op on scf.for

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x?x?xi8>, %arg1: i8) -> tensor<1x1x?x?xi8> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = linalg.fill ins(%arg1 : i8) outs(%arg0 : tensor<1x1x?x?xi8>) -> tensor<1x1x?x?xi8>
  %1 = scf.forall (%arg2, %arg3) = (0, 0) to (0, 0) step (1, 2) shared_outs(%arg4 = %0) -> (tensor<1x1x?x?xi8>) {
    %extracted_slice = tensor.extract_slice %arg4[%arg3, 0, 0, 0] [1, 1, %c1, %c1] [1, 1, 1, 1] : tensor<1x1x?x?xi8> to tensor<1x1x?x?xi8>
    %2 = scf.for %arg5 = %c0 to %c1 step %c1 iter_args(%arg6 = %extracted_slice) -> (tensor<1x1x?x?xi8>) {
      scf.yield %arg6 : tensor<1x1x?x?xi8>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %2 into %arg4[%arg3, 0, 0, 0] [1, 1, %c1, %c1] [1, 1, 1, 1] : tensor<1x1x?x?xi8> into tensor<1x1x?x?xi8>
    }
  }
  return %1 : tensor<1x1x?x?xi8>
}

func.func @main() -> tensor<1x1x?x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1x1xi8> to tensor<1x1x?x?xi8>
  %c1_i8 = arith.constant 1 : i8
  %0 = call @kernel(%cast, %c1_i8) : (tensor<1x1x?x?xi8>, i8) -> tensor<1x1x?x?xi8>
  return %0 : tensor<1x1x?x?xi8>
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
