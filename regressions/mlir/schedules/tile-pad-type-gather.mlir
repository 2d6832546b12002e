// invalid-ir  transform-interpreter / tile_pad on tensor.gather
// 'tensor.gather' op result type mismatch: expected 'tensor<1x1x1xf32>' or its rank-reduced variant 'tensor<1x1xf32>' (got: 'tensor<1x?x1xf32>')
//
// A transform must give values of the types that it replaces. Tiling a pad
// gives a static type for a dynamic one, which its user does not accept.
//
// passes: --transform-interpreter=entry-point=tile_pad
// target: rewrite
// signature: invalid-ir tile_pad on tensor.gather

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_pad --symbol-dce

func.func @kernel(%arg0: tensor<1x1xindex>, %arg1: tensor<1x1xf32>) -> tensor<1x?x1xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 1.000000e+00 : f32
  %padded = tensor.pad %arg1 low[0, 0] high[%c0, 0] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %cst : f32
  } : tensor<1x1xf32> to tensor<?x1xf32>
  %gather = tensor.gather %padded[%arg0] gather_dims([1]) : (tensor<?x1xf32>, tensor<1x1xindex>) -> tensor<1x?x1xf32>
  return %gather : tensor<1x?x1xf32>
}

func.func @main() -> tensor<1x?x1xf32> {
  %cst = arith.constant dense<0> : tensor<1x1xindex>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xindex>, tensor<1x1xf32>) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
