// crash  transform-interpreter / tile_empty_loops
// died of signal 11 (Segmentation fault)
//
// A loop of size 0 is valid, and is not the one that is tiled. Tiling may
// decline, but not crash.
//
// passes: --transform-interpreter=entry-point=tile_empty_loops
// target: rewrite
// signature: crash tile_empty_loops
// symptom: crash fuse_producers
// symptom: crash tile_using_forall
// symptom: crash tile_reduction_using_for
// symptom: crash tile_reduction_using_forall
// symptom: crash split_loop
// features: contraction input0-reduced-last input1-reduced-earlier reduction tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_empty_loops \
// RUN:   --symbol-dce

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
  transform.named_sequence @tile_empty_loops(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.transpose", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
