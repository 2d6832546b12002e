// invalid-ir  transform-interpreter / vectorize_pad on vector.transfer_read
// 'vector.transfer_read' op uses a value that has been erased
//
// The padding value may be defined inside the pad's region. The vectorized read
// goes on using it, after that region has been erased.
//
// passes: --transform-interpreter=entry-point=vectorize_pad
// target: rewrite
// signature: invalid-ir vectorize_pad

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_pad \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1xi16>) -> tensor<1xi16> {
  %padded = tensor.pad %arg0 low[0] high[0] {
  ^bb0(%arg1: index):
    %c1_i16 = arith.constant 1 : i16
    tensor.yield %c1_i16 : i16
  } : tensor<1xi16> to tensor<1xi16>
  return %padded : tensor<1xi16>
}

func.func @main() -> tensor<1xi16> {
  %cst = arith.constant dense<1> : tensor<1xi16>
  %0 = call @kernel(%cst) : (tensor<1xi16>) -> tensor<1xi16>
  return %0 : tensor<1xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1] : !transform.any_op
    transform.yield
  }
}
