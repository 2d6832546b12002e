// invalid-ir  transform-interpreter / vectorize_extract on arith.ori
// 'arith.ori' op requires the same type for all operands and results
//
// An op with no loops is valid. The `tensor.extract` in its body becomes a
// vector of rank 0, and the other operand of its user stays a scalar.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: invalid-ir vectorize_extract on arith.ori
// symptom: invalid-ir vectorize_extract on arith.cmpf
// symptom: invalid-ir vectorize_extract on arith.mulf
// symptom: invalid-ir vectorize_extract on math.powf
// symptom: invalid-ir vectorize_extract on arith.subi
// symptom: invalid-ir vectorize_extract on arith.maxnumf
// symptom: invalid-ir vectorize_extract on arith.xori
// symptom: invalid-ir vectorize_extract on vector.gather
// symptom: invalid-ir vectorize_extract on arith.divsi
// symptom: invalid-ir vectorize_extract on arith.select
// symptom: invalid-ir vectorize_extract on arith.maximumf
// symptom: invalid-ir vectorize_extract on arith.mulsi_extended

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<i1>) -> tensor<i1> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%arg0 : tensor<i1>) outs(%arg0 : tensor<i1>) {
  ^bb0(%in: i1, %out: i1):
    %extracted = tensor.extract %arg0[] : tensor<i1>
    %1 = arith.ori %in, %extracted : i1
    linalg.yield %1 : i1
  } -> tensor<i1>
  return %0 : tensor<i1>
}

func.func @main() -> tensor<i1> {
  %cst = arith.constant dense<true> : tensor<i1>
  %0 = call @kernel(%cst) : (tensor<i1>) -> tensor<i1>
  return %0 : tensor<i1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
