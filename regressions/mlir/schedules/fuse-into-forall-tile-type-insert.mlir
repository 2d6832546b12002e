// invalid-ir  transform-interpreter / fuse_into_containing_op on tensor.insert
// 'tensor.insert' op failed to verify that result type matches type of dest
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has constant sizes and a dynamic type, and the tile of the
// producer that replaces it has a static one.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op on tensor.insert

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<?x2xi32>, %arg1: index, %arg2: i32) -> tensor<?x2xi32> {
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %0 = linalg.fill ins(%c1_i32 : i32) outs(%arg0 : tensor<?x2xi32>) -> tensor<?x2xi32>
  %c2 = arith.constant 2 : index
  %1 = scf.forall (%arg3, %arg4) = (%c2, -1) to (1, 1) step (3, 1) shared_outs(%arg5 = %0) -> (tensor<?x2xi32>) {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg5[0, 1] [%c1, %c1] [1, 1] : tensor<?x2xi32> to tensor<?x?xi32>
    %inserted = tensor.insert %arg2 into %extracted_slice[%arg1, %c0] : tensor<?x?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %inserted into %arg5[0, 1] [%c1, %c1] [1, 1] : tensor<?x?xi32> into tensor<?x2xi32>
    }
  }
  return %1 : tensor<?x2xi32>
}

func.func @main() -> tensor<?x2xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %cast = tensor.cast %cst : tensor<1x2xi32> to tensor<?x2xi32>
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%cast, %c1, %c1_i32) : (tensor<?x2xi32>, index, i32) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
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
