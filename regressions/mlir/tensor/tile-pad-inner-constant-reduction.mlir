// invalid-ir  transform-interpreter / fuse_along_reduction
// a value that has been erased is still used, by tensor.yield
//
// A pad may define its padding inside its region. Once it is fused into a loop,
// the tiled pad still yields the constant of the region that was erased. A
// transform must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=vectorize_masked --transform-interpreter=entry-point=fuse_along_reduction
// target: rewrite
// signature: invalid-ir fuse_along_reduction

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --transform-interpreter=entry-point=fuse_along_reduction \
// RUN:   --symbol-dce

func.func @conv(%arg0: tensor<1x3x4x1xf32>, %arg1: tensor<3x2x1x2xf32>, %arg2: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %padded = tensor.pad %arg0 low[0, 1, 0, 0] high[0, 1, 1, 0] {
  ^bb0(%arg3: index, %arg4: index, %arg5: index, %arg6: index):
    %cst = arith.constant 0.000000e+00 : f32
    tensor.yield %cst : f32
  } : tensor<1x3x4x1xf32> to tensor<1x5x5x1xf32>
  %0 = tensor.empty() : tensor<1x2x2x2xf32>
  %broadcasted = linalg.broadcast ins(%arg2 : tensor<2xf32>) outs(%0 : tensor<1x2x2x2xf32>) dimensions = [0, 1, 2] 
  %1 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%padded, %arg1 : tensor<1x5x5x1xf32>, tensor<3x2x1x2xf32>) outs(%broadcasted : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

func.func @main() -> tensor<1x2x2x2xf32> {
  %cst = arith.constant dense<[[[[1.000000e+00], [2.000000e+00], [3.000000e+00], [4.000000e+00]], [[5.000000e+00], [6.000000e+00], [7.000000e+00], [8.000000e+00]], [[9.000000e+00], [1.000000e+01], [1.100000e+01], [1.200000e+01]]]]> : tensor<1x3x4x1xf32>
  %cst_0 = arith.constant dense<[[[[1.000000e+00, 2.000000e+00]], [[3.000000e+00, 4.000000e+00]]], [[[5.000000e+00, 6.000000e+00]], [[7.000000e+00, 8.000000e+00]]], [[[9.000000e+00, 1.000000e+01]], [[1.100000e+01, 1.200000e+01]]]]> : tensor<3x2x1x2xf32>
  %cst_1 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
  %0 = call @conv(%cst, %cst_0, %cst_1) : (tensor<1x3x4x1xf32>, tensor<3x2x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 3, 2, 2] : !transform.any_op
    transform.yield
  }
  transform.named_sequence @fuse_along_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [0, 0, 0, 0, 2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
