// invalid-ir  transform-interpreter / BubbleUpExtractSliceThroughExpandShape on tensor.extract_slice
// 'arith.constant' op has the type tensor<1x?x1x1x1xi32>, whose shape is not static
//
// A size that is a constant value is dynamic in the slice's type. The new slice
// takes it as static, and is expanded to the dynamic type, which `expand_shape`
// forbids. Here that op then folds to a constant. A pattern must leave valid
// IR.
//
// passes: --transform-interpreter=entry-point=tensor_bubble_up_extract_slice
// target: rewrite
// signature: invalid-ir BubbleUpExtractSliceThroughExpandShape on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_bubble_up_extract_slice \
// RUN:   --symbol-dce \
// RUN: | mlir-opt

func.func @kernel() -> tensor<1x?x1x1x1xi32> {
  %cst = arith.constant dense<9> : tensor<1x1x1xi32>
  %expanded = tensor.expand_shape %cst [[0, 1, 2], [3], [4]] output_shape [1, 1, 1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1x1x1xi32>
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %expanded[0, 0, 0, 0, 0] [1, %c1, 1, 1, 1] [1, 1, 1, 1, 1] : tensor<1x1x1x1x1xi32> to tensor<1x?x1x1x1xi32>
  return %extracted_slice : tensor<1x?x1x1x1xi32>
}

func.func @main() -> tensor<1x?x1x1x1xi32> {
  %0 = call @kernel() : () -> tensor<1x?x1x1x1xi32>
  return %0 : tensor<1x?x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tensor_bubble_up_extract_slice(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}
