// invalid-ir  transform-interpreter / lower_pack
// specified type 'tensor<?x2xi32>' does not match the inferred type 'tensor<2x2xi32>'
//
// Lowering a pack of a static source into a dynamic destination makes a pad of
// the wrong type. A transform must leave valid IR, or fail.
//
// target: cpu
// signature: invalid-ir lower_pack

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=lower_pack \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<2x2xi32>) -> tensor<?x1x2xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2) : tensor<?x1x2xi32>
  %pack = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2] into %0 : tensor<2x2xi32> -> tensor<?x1x2xi32>
  return %pack : tensor<?x1x2xi32>
}

func.func @main() -> tensor<?x1x2xi32> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = call @kernel(%cst) : (tensor<2x2xi32>) -> tensor<?x1x2xi32>
  return %0 : tensor<?x1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}
