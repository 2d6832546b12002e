// invalid-ir  transform-interpreter / split_reduction on linalg.generic
// 'linalg.generic' op inferred input/output operand #1 has shape's dimension #1 to be 1, but found -4611686018427387904
//
// One operand gives the reduction a static size, and another has it dynamic.
// The marker for a dynamic size is divided by the split factor, as if it were
// one.
//
// passes: --transform-interpreter=entry-point=split_reduction
// target: rewrite
// signature: invalid-ir split_reduction on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=split_reduction \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<?xf32>) -> tensor<1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x2xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %0 = linalg.matvec ins(%cst, %arg0 : tensor<1x2xf32>, tensor<?xf32>) outs(%cst_0 : tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
  %cast = tensor.cast %cst : tensor<2xf32> to tensor<?xf32>
  %0 = call @kernel(%cast) : (tensor<?xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matvec", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
