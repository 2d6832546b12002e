// wrong-result  one-shot-bufferize on bufferization.to_tensor
// introduces undefined behaviour: bufferization.to_tensor: races with another thread or iteration
//
// The iterations of an `scf.forall` must write disjoint parts of a shared
// output. Fusion leaves a copy of the whole producer of that output in the
// loop, and bufferization runs the copy in place, so the threads race.
//
// passes: --transform-interpreter=entry-point=pack_greedily --transform-interpreter=entry-point=fuse_producers --one-shot-bufferize=allow-unknown-ops
// target: rewrite
// signature: wrong-result one-shot-bufferize on bufferization.to_tensor

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1x1x1x3xf32>, %arg1: tensor<1x1x1x3xf32>, %arg2: tensor<1x1x1x1xf32>) -> tensor<1x1x1x3xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d4, d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%arg2, %arg0 : tensor<1x1x1x1xf32>, tensor<1x1x1x3xf32>) outs(%arg1 : tensor<1x1x1x3xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x1x3xf32>
  return %0 : tensor<1x1x1x3xf32>
}

func.func @main() -> tensor<1x1x1x3xf32> {
  %cst = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00]]]]> : tensor<1x1x1x3xf32>
  %cst_0 = arith.constant dense<[[[[1.000000e+00, 2.000000e+00, 3.000000e+00]]]]> : tensor<1x1x1x3xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1x3xf32>, tensor<1x1x1x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x3xf32>
  return %0 : tensor<1x1x1x3xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pack_greedily(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.pack_greedily %op matmul_packed_sizes = [0, 0, 0] matmul_padded_sizes_next_multiple_of = [1, 2, 4] matmul_inner_dims_order = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [0, 1, 3, 0, 0, 0, 2, 0] interchange [5, 1, 7, 0, 3, 2, 4, 6] {use_forall} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
