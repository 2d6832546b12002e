// crash  transform-interpreter / promote_subviews
// died of signal 11 (Segmentation fault)
//
// A rank-reducing subview may have strides. Promoting one may be declined, but
// must not crash.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --transform-interpreter=entry-point=promote_subviews
// target: rewrite
// signature: crash promote_subviews

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --transform-interpreter=entry-point=promote_subviews --symbol-dce

func.func @kernel(%arg0: tensor<1x1x2x2xi32>) -> tensor<2x1xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 2, 1] [1, 1, 1, 2] : tensor<1x1x2x2xi32> to tensor<2x1xi32>
  %0 = tensor.empty() : tensor<2x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice : tensor<2x1xi32>) outs(%0 : tensor<2x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x2x2xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @promote_subviews(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.promote %op {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
