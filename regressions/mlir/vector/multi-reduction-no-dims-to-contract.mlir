// invalid-ir  transform-interpreter / MultiReduceToContract on vector.multi_reduction
// 'vector.contract' op expected at least one contracting dimension pair
//
// A `multi_reduction` over no dimension is valid, and a contract needs a
// dimension to reduce. A pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_reduction_to_contract
// target: rewrite
// signature: invalid-ir MultiReduceToContract on vector.multi_reduction

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_reduction_to_contract \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi64>, %arg1: vector<1x1xi64>, %arg2: vector<1x1xi64>, %arg3: vector<1x1xi64>) -> tensor<1x1xi64> {
  %0 = arith.muli %arg1, %arg2 : vector<1x1xi64>
  %1 = vector.multi_reduction <add>, %0, %arg3 [] : vector<1x1xi64> to vector<1x1xi64>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %1, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi64>, tensor<1x1xi64>
  return %2 : tensor<1x1xi64>
}

func.func @main() -> tensor<1x1xi64> {
  %cst = arith.constant dense<1> : tensor<1x1xi64>
  %cst_0 = arith.constant dense<1> : vector<1x1xi64>
  %cst_1 = arith.constant dense<1> : vector<1x1xi64>
  %cst_2 = arith.constant dense<1> : vector<1x1xi64>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<1x1xi64>, vector<1x1xi64>, vector<1x1xi64>, vector<1x1xi64>) -> tensor<1x1xi64>
  return %0 : tensor<1x1xi64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_reduction_to_contract(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}
