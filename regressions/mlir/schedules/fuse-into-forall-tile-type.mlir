// invalid-ir  transform-interpreter / fuse_into_containing_op on linalg.generic
// 'linalg.generic' op expected type of operand #0 ('tensor<1x1xi8>') to match type of corresponding result ('tensor<?x?xi8>')
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has constant sizes and a dynamic type, and the tile of the
// producer that replaces it has a static one.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op on linalg.*
// symptom: invalid-ir fuse_into_containing_op
// symptom: invalid-ir fuse_into_containing_op on tensor.insert
// symptom: invalid-ir fuse_into_containing_op on tensor.extract
// symptom: invalid-ir fuse_into_containing_op on tensor.collapse_shape
// symptom: invalid-ir fuse_into_containing_op on tensor.insert_slice
// features: elementwise scf.forall tensor.extract_slice tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x4xi8>) -> tensor<2x4xi8> {
  %c2 = arith.constant 2 : index
  %c1_i8 = arith.constant 1 : i8
  %0 = linalg.fill ins(%c1_i8 : i8) outs(%arg0 : tensor<2x4xi8>) -> tensor<2x4xi8>
  %c1 = arith.constant 1 : index
  %1 = scf.forall (%arg1, %arg2) in (%c2, 4) shared_outs(%arg3 = %0) -> (tensor<2x4xi8>) {
    %extracted_slice = tensor.extract_slice %arg3[1, 3] [%c1, %c1] [1, 1] : tensor<2x4xi8> to tensor<?x?xi8>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%extracted_slice : tensor<?x?xi8>) {
    ^bb0(%out: i8):
      linalg.yield %c1_i8 : i8
    } -> tensor<?x?xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %2 into %arg3[1, 3] [%c1, %c1] [1, 1] : tensor<?x?xi8> into tensor<2x4xi8>
    }
  }
  return %1 : tensor<2x4xi8>
}

func.func @main() -> tensor<2x4xi8> {
  %cst = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %0 = call @kernel(%cst) : (tensor<2x4xi8>) -> tensor<2x4xi8>
  return %0 : tensor<2x4xi8>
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
