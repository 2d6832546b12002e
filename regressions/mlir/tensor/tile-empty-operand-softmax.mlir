// invalid-ir  transform-interpreter / tile_softmax
// offset 1 is out-of-bounds: 0 >= 0
//
// An empty tensor is valid. Tiling may decline, but it takes a slice of one,
// which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=tile_softmax
// target: rewrite
// signature: invalid-ir tile_softmax

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_softmax \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x0x1xf32>) -> tensor<1x0x1xf32> {
  %0 = linalg.softmax dimension(2) ins(%arg0 : tensor<1x0x1xf32>) outs(%arg0 : tensor<1x0x1xf32>) -> tensor<1x0x1xf32>
  return %0 : tensor<1x0x1xf32>
}

func.func @main() -> tensor<1x0x1xf32> {
  %cst = arith.constant dense<> : tensor<1x0x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x0x1xf32>) -> tensor<1x0x1xf32>
  return %0 : tensor<1x0x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_softmax(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.softmax", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [2, 2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
