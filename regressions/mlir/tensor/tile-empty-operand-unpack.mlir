// invalid-ir  transform-interpreter / tile_unpack
// offset 0 is out-of-bounds: 0 >= 0
//
// An empty tensor is valid. Tiling may decline, but it takes a slice of one,
// which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=pack_operands --transform-interpreter=entry-point=tile_unpack
// target: rewrite
// signature: invalid-ir tile_unpack

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pack_operands \
// RUN:   --transform-interpreter=entry-point=tile_unpack --symbol-dce

func.func @kernel(%arg0: tensor<0x1xi32>) -> tensor<0x1xi32> {
  %transposed = linalg.transpose ins(%arg0 : tensor<0x1xi32>) outs(%arg0 : tensor<0x1xi32>) permutation = [0, 1] 
  return %transposed : tensor<0x1xi32>
}

func.func @main() -> tensor<0x1xi32> {
  %cst = arith.constant dense<> : tensor<0x1xi32>
  %0 = call @kernel(%cst) : (tensor<0x1xi32>) -> tensor<0x1xi32>
  return %0 : tensor<0x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pack_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.transpose", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.pack %op packed_sizes = [2, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @tile_unpack(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.unpack", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
