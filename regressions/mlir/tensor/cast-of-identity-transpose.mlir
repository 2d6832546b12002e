// invalid-ir  canonicalize / FoldTensorCastConsumerOp on tensor.cast
// type of return operand 0 ('tensor<1x?xi32>') doesn't match function result type ('tensor<1x1xi32>') in function @kernel
//
// A cast is folded into an identity transpose, and is then lost with it. A pass
// must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize=top-down=false
// target: rewrite
// signature: invalid-ir FoldTensorCastConsumerOp on tensor.cast

// XFAIL: *
// RUN: mlir-opt %s --canonicalize=top-down=false

func.func @kernel(%arg0: tensor<1x?xi32>) -> tensor<1x1xi32> {
  %transposed = linalg.transpose ins(%arg0 : tensor<1x?xi32>) outs(%arg0 : tensor<1x?xi32>) permutation = [0, 1] 
  %cast = tensor.cast %transposed : tensor<1x?xi32> to tensor<1x1xi32>
  return %cast : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x?xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
