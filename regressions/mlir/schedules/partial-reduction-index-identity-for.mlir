// invalid-ir  transform-interpreter / tile_reduction_using_for on arith.constant
// 'arith.constant' op has the type index, and a value of another width
//
// Partial results start from the identity of their combiner. For `maxsi` on
// `index`, that constant is made with a garbage width. The verifier does not
// see it, but the IR cannot be read back. It is written as bytecode, since
// printing such a number takes many minutes.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_for
// target: rewrite
// signature: invalid-ir tile_reduction_using_for on arith.constant
// symptom: invalid-ir split_reduction on arith.constant
// symptom: invalid-ir tile_reduction_using_forall on arith.constant

// XFAIL: *
// RUN: mlir-opt %s --emit-bytecode \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_for \
// RUN: | mlir-opt

func.func @kernel(%arg0: tensor<1xindex>, %arg1: tensor<index>) -> tensor<index> {
  %reduced = linalg.reduce { arith.maxsi } ins(%arg0 : tensor<1xindex>) outs(%arg1 : tensor<index>) dimensions = [0] 
  return %reduced : tensor<index>
}

func.func @main() -> tensor<index> {
  %cst = arith.constant dense<1> : tensor<1xindex>
  %cst_0 = arith.constant dense<1> : tensor<index>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xindex>, tensor<index>) -> tensor<index>
  return %0 : tensor<index>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.reduce", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
