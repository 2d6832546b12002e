// invalid-ir  arith-emulate-unsupported-floats on vector.mask
// 'vector.mask' op expects only one operation to mask
//
// The conversions around a masked op are put inside its vector.mask, which may
// hold only one op. A pass must turn valid IR into valid IR, or fail.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named),transform-interpreter{entry-point=vectorize_masked},arith-emulate-unsupported-floats{source-types=f32 target-type=f64})'
// target: rewrite
// signature: invalid-ir arith-emulate-unsupported-floats on vector.mask

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named),transform-interpreter{entry-point=vectorize_masked},symbol-dce,arith-emulate-unsupported-floats{source-types=f32 target-type=f64})'

func.func @kernel(%arg0: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.matmul %cst, %arg0, %0, %0 : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  return %1 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.batch_matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 4, 1, 1] : !transform.any_op
    transform.yield
  }
}
