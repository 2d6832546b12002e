// invalid-ir  transform-interpreter / tile_pack
// offset 2 is out-of-bounds: 0 >= 0
//
// An empty tensor is valid. Tiling may decline, but it takes a slice of one,
// which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=tile_pack
// target: rewrite
// signature: invalid-ir tile_pack

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_pack --symbol-dce

func.func @kernel(%arg0: tensor<0x1x0xi32>) -> tensor<0x1x0x1xi32> {
  %0 = tensor.empty() : tensor<0x1x0x1xi32>
  %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [1] into %0 : tensor<0x1x0xi32> -> tensor<0x1x0x1xi32>
  return %pack : tensor<0x1x0x1xi32>
}

func.func @main() -> tensor<0x1x0x1xi32> {
  %cst = arith.constant dense<> : tensor<0x1x0xi32>
  %0 = call @kernel(%cst) : (tensor<0x1x0xi32>) -> tensor<0x1x0x1xi32>
  return %0 : tensor<0x1x0x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_pack(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.pack", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
