// invalid-ir  canonicalize / FoldTensorCastProducerOp on linalg.reduce
// 'linalg.reduce' op init dimensions [1, 1] doesn't match input dimensions after reduction [1, -9223372036854775808]
//
// A cast is folded into the init of a linalg.reduce alone, though the op wants
// the sizes of its input and its init to be equally static. A pass must turn
// valid IR into valid IR, or fail.
//
// passes: --canonicalize='max-iterations=1 max-num-rewrites=1'
// target: rewrite
// signature: invalid-ir FoldTensorCastProducerOp on linalg.*
// features: input0-reduced-earlier input1-reduced-earlier

// XFAIL: *
// RUN: mlir-opt %s --canonicalize='max-iterations=1 max-num-rewrites=1'

func.func @kernel(%arg0: tensor<1x1x?xi32>) -> tensor<1x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1xi32> to tensor<1x?xi32>
  %reduced = linalg.reduce ins(%arg0 : tensor<1x1x?xi32>) outs(%cast : tensor<1x?xi32>) dimensions = [1] 
    (%in: i32, %init: i32) {
      linalg.yield %init : i32
    }
  return %reduced : tensor<1x?xi32>
}

func.func @main() -> tensor<1x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<1x1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x1x?xi32>) -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}
