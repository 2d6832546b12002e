// crash  transform-interpreter / UnrollContractionPattern on vector.contract
// died of signal 6 (Aborted): LLVM ERROR: SmallVector unable to grow. Requested capacity (94060307196688) is larger than maximum value for size type (4294967295)
//
// A contract that reduces all of its loops has a scalar result, which the
// unrolling takes for a vector. A pattern may decline, but not crash.
//
// passes: --transform-interpreter=entry-point=gpu_unroll_vectors_subgroup_mma
// target: rewrite
// signature: crash UnrollContractionPattern on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=gpu_unroll_vectors_subgroup_mma \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<2x1x1xi32>) -> i32 {
  %cst = arith.constant dense<1> : vector<1x2x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d1, d2, d0)>, affine_map<(d0, d1, d2) -> ()>], iterator_types = ["reduction", "reduction", "reduction"], kind = #vector.kind<add>} %arg0, %cst, %c1_i32 : vector<2x1x1xi32>, vector<1x2x1xi32> into i32
  return %0 : i32
}

func.func @main() -> i32 {
  %cst = arith.constant dense<[[[1]], [[2]]]> : vector<2x1x1xi32>
  %0 = call @kernel(%cst) : (vector<2x1x1xi32>) -> i32
  return %0 : i32
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @gpu_unroll_vectors_subgroup_mma(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.gpu.unroll_vectors_subgroup_mma [1, 1, 1]
    } : !transform.any_op
    transform.yield
  }
}
