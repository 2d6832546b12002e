// invalid-ir  transform-interpreter / tile_pad on linalg.conv_1d_nwc_wcf
// 'linalg.conv_1d_nwc_wcf' op expected type of operand #2 ('tensor<1x1x2xi8>') to match type of corresponding result ('tensor<?x1x2xi8>')
//
// A transform must give values of the types that it replaces. A tiled pad of a
// cast has a static type for a dynamic one, which its user does not take.
//
// passes: --transform-interpreter=entry-point=pad_operands --transform-interpreter=entry-point=tile_pad
// target: rewrite
// signature: invalid-ir tile_pad on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pad_operands \
// RUN:   --transform-interpreter=entry-point=tile_pad --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1xi8>, %arg1: tensor<1x1x1xi8>) -> tensor<?x1x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1xi8> to tensor<?x1x1xi8>
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%cast : tensor<?x1x1xi8>) -> tensor<?x1x1xi8>
  return %0 : tensor<?x1x1xi8>
}

func.func @main() -> tensor<?x1x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi8>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi8>, tensor<1x1x1xi8>) -> tensor<?x1x1xi8>
  return %0 : tensor<?x1x1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_1d_nwc_wcf", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.pad %op pad_to_multiple_of [2, 2] {padding_values = [0 : i8, 0 : i8, 0 : i8], padding_dimensions = [2, 4], nofold_flags = [0, 0, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @tile_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %before_op:2, %op, %after_op = transform.split_handle %every_op {overflow_result = 3} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
