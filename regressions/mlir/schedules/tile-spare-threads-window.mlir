// wrong-result  transform-interpreter / tile_using_forall on tensor.extract_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [0, 0, 2, 0] [1, 1, -1, 1] [1, 1, 1, 1] is out of the bounds [1, 1, 1, 1]
//
// `num_threads` may exceed the size of a loop, and the spare threads then have
// nothing to do. They slice an operand that has a stride or a window with a
// negative size.
//
// passes: --transform-interpreter=entry-point=tile_using_forall
// target: rewrite
// signature: wrong-result tile_using_forall on tensor.extract_slice
// symptom: wrong-result tile_reduction_using_forall on tensor.extract_slice
// symptom: wrong-result tile_pack on tensor.extract_slice
// symptom: wrong-result fuse_into_containing_op on tensor.extract_slice
// symptom: wrong-result tile_unpack on tensor.extract_slice
// symptom: wrong-result fuse_along_reduction on tensor.extract_slice

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<1> : tensor<2xi64>, strides = dense<[1, 2]> : tensor<2xi64>} ins(%arg0, %arg0, %c1_i32, %c1_i32 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>, i32, i32) outs(%arg0 : tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf_q", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [2, 2, 2, 0, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
