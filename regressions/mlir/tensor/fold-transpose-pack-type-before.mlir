// invalid-ir  transform-interpreter / FoldConsumerPackWithProducerLinalgTransposeOp on linalg.pack
// type of return operand 0 ('tensor<0x1x1x1x1xi32>') doesn't match function result type ('tensor<0x?x1x1x1xi32>') in function @kernel
//
// A pattern must give a value of the type that it replaces. A pack that absorbs
// the transpose before it gets a new destination, with a static size where the
// old one had a dynamic one.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: invalid-ir FoldConsumerPackWithProducerLinalgTransposeOp on linalg.pack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x0x1x1xi32>) -> tensor<0x?x1x1x1xi32> {
  %0 = tensor.empty() : tensor<0x1x1x1xi32>
  %transposed = linalg.transpose ins(%arg0 : tensor<1x0x1x1xi32>) outs(%0 : tensor<0x1x1x1xi32>) permutation = [1, 0, 2, 3] 
  %c1 = arith.constant 1 : index
  %1 = tensor.empty(%c1) : tensor<0x?x1x1x1xi32>
  %pack = linalg.pack %transposed outer_dims_perm = [0, 1, 2, 3] inner_dims_pos = [1] inner_tiles = [1] into %1 : tensor<0x1x1x1xi32> -> tensor<0x?x1x1x1xi32>
  return %pack : tensor<0x?x1x1x1xi32>
}

func.func @main() -> tensor<0x?x1x1x1xi32> {
  %cst = arith.constant dense<> : tensor<1x0x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x0x1x1xi32>) -> tensor<0x?x1x1x1xi32>
  return %0 : tensor<0x?x1x1x1xi32>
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
