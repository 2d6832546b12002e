// invalid-ir  transform-interpreter / DecomposeTensorConcatOp on tensor.concat
// offset 0 is out-of-bounds: 0 >= 0
//
// A pattern must leave valid IR. The concat becomes insertions into a tensor
// with no elements, for which the verifier accepts no static offset.
//
// passes: --transform-interpreter=entry-point=decompose_concat
// target: rewrite
// signature: invalid-ir DecomposeTensorConcatOp on tensor.concat

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=decompose_concat

func.func @kernel(%arg0: tensor<0x1xf32>, %arg1: tensor<?x1xf32>) -> tensor<0x2xf32> {
  %concat = tensor.concat dim(1) %arg0, %arg1 : (tensor<0x1xf32>, tensor<?x1xf32>) -> tensor<0x2xf32>
  return %concat : tensor<0x2xf32>
}

module @schedule attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @decompose_concat(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.tensor.decompose_concat
    } : !transform.any_op
    transform.yield 
  }
}

func.func @main() -> tensor<0x2xf32> {
  %cst = arith.constant dense<> : tensor<0x1xf32>
  %cst_0 = arith.constant dense<> : tensor<0x1xf32>
  %cast = tensor.cast %cst_0 : tensor<0x1xf32> to tensor<?x1xf32>
  %0 = call @kernel(%cst, %cast) : (tensor<0x1xf32>, tensor<?x1xf32>) -> tensor<0x2xf32>
  return %0 : tensor<0x2xf32>
}
