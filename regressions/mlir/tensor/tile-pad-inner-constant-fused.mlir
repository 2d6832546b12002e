// invalid-ir  transform-interpreter / fuse_producers on tensor.yield
// 'tensor.yield' op uses a value that has been erased
//
// The padding value may be defined inside the pad's region. The fused op goes
// on using it, after that region has been erased.
//
// passes: --transform-interpreter=entry-point=fuse_producers
// target: rewrite
// signature: invalid-ir fuse_producers

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=fuse_producers \
// RUN:   --symbol-dce

func.func @kernel(%arg0: index) -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %padded = tensor.pad %cst low[0, %arg0, 0] high[0, 0, 0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index):
    %c1_i32 = arith.constant 1 : i32
    tensor.yield %c1_i32 : i32
  } : tensor<1x1x1xi32> to tensor<1x1x1xi32>
  %0 = tensor.empty() : tensor<1x1x1xi32>
  %1 = linalg.add ins(%padded, %padded : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = call @kernel(%c0) : (index) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.add", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
