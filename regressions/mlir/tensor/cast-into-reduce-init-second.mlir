// invalid-ir  canonicalize / FoldTensorCastProducerOp on linalg.reduce
// 'linalg.reduce' op expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.
//
// A pass must leave valid IR. A cast is folded into one init of a
// `linalg.reduce`, which then disagrees with the other.
//
// passes: --canonicalize='max-iterations=1 max-num-rewrites=1'
// target: rewrite
// signature: invalid-ir FoldTensorCastProducerOp on linalg.*
// features: input0-reduced-earlier input1-reduced-earlier

// XFAIL: *
// RUN: mlir-opt %s --canonicalize='max-iterations=1 max-num-rewrites=1'

func.func @kernel(%arg0: tensor<?x1x1xi32>, %arg1: tensor<?x1x1x1xi32>) -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<24> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<?x1x1xi32>
  %reduced:2 = linalg.reduce ins(%arg1, %arg1 : tensor<?x1x1x1xi32>, tensor<?x1x1x1xi32>) outs(%cast, %arg0 : tensor<?x1x1xi32>, tensor<?x1x1xi32>) dimensions = [1] 
    (%in: i32, %in_0: i32, %init: i32, %init_1: i32) {
      %c0_i32 = arith.constant 0 : i32
      linalg.yield %c0_i32, %init_1 : i32, i32
    }
  return %reduced#0 : tensor<?x1x1xi32>
}

func.func @main() -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<?x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cast_1 = tensor.cast %cst_0 : tensor<1x1x1x1xi32> to tensor<?x1x1x1xi32>
  %0 = call @kernel(%cast, %cast_1) : (tensor<?x1x1xi32>, tensor<?x1x1x1xi32>) -> tensor<?x1x1xi32>
  return %0 : tensor<?x1x1xi32>
}
