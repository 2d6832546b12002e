// wrong-result  transform-interpreter / tile_using_forall on memref.subview
// introduces undefined behaviour: memref.subview: the slice [2] [-1] [1] is out of the bounds [1]
//
// `num_threads` may exceed the size of a loop, and the spare threads then have
// nothing to do. They slice an operand that has a stride or a window with a
// negative size.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=tile_using_forall
// target: rewrite
// signature: wrong-result tile_using_forall on memref.subview

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi32>) outs(%arg1 : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
