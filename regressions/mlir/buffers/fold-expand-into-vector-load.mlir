// invalid-ir  fold-memref-alias-ops / LoadOpOfExpandShapeOpFolder on vector.load
// 'vector.load' op destination memref has lower rank than the result vector
//
// A vector.load is moved to the source of an expand_shape, whose rank is lower
// than the vector's. A pass must decline, or leave valid IR.
//
// passes: --one-shot-bufferize=bufferize-function-boundaries --transform-interpreter=entry-point=vector_lower_transfer --fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir LoadOpOfExpandShapeOpFolder on vector.load

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --transform-interpreter=entry-point=vector_lower_transfer \
// RUN:   --symbol-dce --fold-memref-alias-ops

func.func @kernel(%arg0: tensor<i32>) -> i32 {
  %expanded = tensor.expand_shape %arg0 [] output_shape [1] : tensor<i32> into tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.transfer_read %expanded[%c0], %c0_i32 {in_bounds = [true]} : tensor<1xi32>, vector<1xi32>
  %1 = vector.reduction <add>, %0 : vector<1xi32> into i32
  return %1 : i32
}

func.func @main() -> i32 {
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = call @kernel(%cst) : (tensor<i32>) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_transfer(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 1
    } : !transform.any_op
    transform.yield
  }
}
