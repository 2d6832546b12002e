// invalid-ir  int-range-optimizations / MaterializeKnownConstantValues on scf.forall
// 'tensor.parallel_insert_slice' op may only insert into an output block argument
//
// A shared output of an scf.forall is replaced by the constant that it starts
// from, even where a parallel_insert_slice writes to it. A pass must turn valid
// IR into valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=tile_using_forall --int-range-optimizations
// target: rewrite
// signature: invalid-ir MaterializeKnownConstantValues on scf.forall

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_using_forall \
// RUN:   --symbol-dce --int-range-optimizations

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d1, d0, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1xi32>) outs(%cst : tensor<1x1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op tile_sizes [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
