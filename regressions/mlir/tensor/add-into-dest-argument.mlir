// crash  transform-interpreter / FoldAddIntoDest on linalg.add
// died of signal 11 (Segmentation fault)
//
// The pattern asks which op defines the destination of a contraction, and there
// is none where that is an argument. A pass must not crash on valid IR.
//
// passes: --transform-interpreter=entry-point=linalg_fold_add_into_dest
// target: rewrite
// signature: crash FoldAddIntoDest on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_fold_add_into_dest \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.batch_vecmat ins(%arg0, %arg1 : tensor<1x1xi32>, tensor<1x1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  %1 = linalg.add ins(%arg0, %0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @linalg_fold_add_into_dest(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}
