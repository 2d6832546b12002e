// invalid-ir  transform-interpreter / lower_unpack
// slice along dimension 1 runs out-of-bounds: 1 >= 1
//
// An unpack whose outer sizes are all 1 is lowered to one slice, with the
// tile's size on the wrong dimension. A transform must leave valid IR, or fail.
//
// target: cpu
// signature: invalid-ir lower_unpack

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=lower_unpack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x2xi32>) -> tensor<2x1xi32> {
  %0 = tensor.empty() : tensor<2x1xi32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<1x1x2xi32> -> tensor<2x1xi32>
  return %unpack : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<[[[1, 2]]]> : tensor<1x1x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x2xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
