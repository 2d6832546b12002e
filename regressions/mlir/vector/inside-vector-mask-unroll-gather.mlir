// invalid-ir  transform-interpreter / UnrollGather on vector.gather
// 'vector.mask' op expects only one operation to mask
//
// A gather is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=vector_lower_gather
// target: rewrite
// signature: invalid-ir UnrollGather on vector.gather

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vector_lower_gather \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: vector<1x1xindex>, %arg2: vector<1x1xi1>, %arg3: vector<1x1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %0 = vector.mask %arg2 { vector.gather %cst[%c0, %c0] [%arg1], %arg2, %arg3 : tensor<1x1xi32>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xi32> into vector<1x1xi32> } : vector<1x1xi1> -> vector<1x1xi32>
  %1 = vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<0> : vector<1x1xindex>
  %cst_1 = arith.constant dense<true> : vector<1x1xi1>
  %cst_2 = arith.constant dense<1> : vector<1x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<1x1xi32>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_gather(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield
  }
}
