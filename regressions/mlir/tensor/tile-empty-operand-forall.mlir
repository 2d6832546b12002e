// invalid-ir  transform-interpreter / tile_using_forall
// offset 1 is out-of-bounds: 0 >= 0
//
// An empty tensor is valid. Tiling may decline, but it takes a slice of one,
// which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=tile_using_forall
// target: rewrite
// signature: invalid-ir tile_using_forall

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_using_forall \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x0x1x1xi32>, %arg1: tensor<1x?x1x1xi32>) -> tensor<1x?x1x1xi32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%arg1, %arg0 : tensor<1x?x1x1xi32>, tensor<1x0x1x1xi32>) outs(%arg1 : tensor<1x?x1x1xi32>) -> tensor<1x?x1x1xi32>
  return %0 : tensor<1x?x1x1xi32>
}

func.func @main() -> tensor<1x?x1x1xi32> {
  %cst = arith.constant dense<> : tensor<1x0x1x1xi32>
  %cst_0 = arith.constant dense<> : tensor<1x0x1x1xi32>
  %cast = tensor.cast %cst_0 : tensor<1x0x1x1xi32> to tensor<1x?x1x1xi32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x0x1x1xi32>, tensor<1x?x1x1xi32>) -> tensor<1x?x1x1xi32>
  return %0 : tensor<1x?x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.elementwise", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op tile_sizes [2, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
