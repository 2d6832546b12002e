// invalid-ir  transform-interpreter / split_reduction on tensor.empty
// 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
//
// Only the size of the reduction must be static. A dynamic parallel size goes
// into the type of the partial results, whose `tensor.empty` gets no operand
// for it.
//
// passes: --transform-interpreter=entry-point=split_reduction
// target: rewrite
// signature: invalid-ir split_reduction on tensor.empty

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=split_reduction \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x2x1xi8>, %arg1: tensor<1x?xi8>, %arg2: tensor<1x2xi8>) -> tensor<1x?xi8> {
  %0 = linalg.batch_vecmat ins(%arg2, %arg0 : tensor<1x2xi8>, tensor<1x2x1xi8>) outs(%arg1 : tensor<1x?xi8>) -> tensor<1x?xi8>
  return %0 : tensor<1x?xi8>
}

func.func @main() -> tensor<1x?xi8> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi8>
  %cast = tensor.cast %cst_0 : tensor<1x1xi8> to tensor<1x?xi8>
  %cst_1 = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %0 = call @kernel(%cst, %cast, %cst_1) : (tensor<1x2x1xi8>, tensor<1x?xi8>, tensor<1x2xi8>) -> tensor<1x?xi8>
  return %0 : tensor<1x?xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.batch_vecmat", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
