// invalid-ir  transform-interpreter / FoldPadWithPackOp on linalg.pack
// expected 'tensor<1x1x1x1x1xf16>' for the packed domain value, got 'tensor<1x1x1x2x1xf16>'
//
// A pass must leave valid IR. A pad is folded into a pack, though it pads a
// dimension that the pack does not tile.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: invalid-ir FoldPadWithPackOp on linalg.pack
// symptom: wrong-result FoldPadWithPackOp on linalg.pack

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1xf16>) -> tensor<1x1x1x2x1xf16> {
  %cst = arith.constant 1.000000e+00 : f16
  %padded = tensor.pad %arg0 low[0, 0, 0, 0] high[0, 0, 0, 1] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
    tensor.yield %cst : f16
  } : tensor<1x1x1x1xf16> to tensor<1x1x1x2xf16>
  %0 = tensor.empty() : tensor<1x1x1x2x1xf16>
  %pack = linalg.pack %padded padding_value(%cst : f16) inner_dims_pos = [0] inner_tiles = [1] into %0 : tensor<1x1x1x2xf16> -> tensor<1x1x1x2x1xf16>
  return %pack : tensor<1x1x1x2x1xf16>
}

func.func @main() -> tensor<1x1x1x2x1xf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf16>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xf16>) -> tensor<1x1x1x2x1xf16>
  return %0 : tensor<1x1x1x2x1xf16>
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
