// invalid-ir  transform-interpreter / FoldProducerPackWithConsumerLinalgTransposeOp on linalg.transpose
// type of return operand 0 ('tensor<1x1x1x1xi32>') doesn't match function result type ('tensor<?x?x1x1xi32>') in function @kernel
//
// A pattern must give a value of the type that it replaces. A pack that absorbs
// the transpose after it gets a new destination, with static sizes where the
// old one had dynamic ones.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: invalid-ir FoldProducerPackWithConsumerLinalgTransposeOp on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<?x?x1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1, %c1) : tensor<?x?x1x1xi32>
  %pack = linalg.pack %arg0 padding_value(%c1_i32 : i32) outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [1, 1] into %0 : tensor<1x1xi32> -> tensor<?x?x1x1xi32>
  %1 = tensor.empty(%c1, %c1) : tensor<?x?x1x1xi32>
  %transposed = linalg.transpose ins(%pack : tensor<?x?x1x1xi32>) outs(%1 : tensor<?x?x1x1xi32>) permutation = [1, 0, 2, 3] 
  return %transposed : tensor<?x?x1x1xi32>
}

func.func @main() -> tensor<?x?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<?x?x1x1xi32>
  return %0 : tensor<?x?x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tensor_fold_into_pack_and_unpack(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
