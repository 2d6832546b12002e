// wrong-result  transform-interpreter / FoldArithExtIntoContractionOp on vector.contract
// result 0 differs in 1 of 1 elements, first at [0]: expected 0, got 1
//
// The contract that absorbs the extensions of its operands is built without the
// kind of the old one, and so adds where it should multiply.
//
// passes: --transform-interpreter=entry-point=vector_fold_arith_extension
// target: rewrite
// signature: wrong-result FoldArithExtIntoContractionOp on vector.contract
// symptom: invalid-ir vectorize_conv on vector.contract

// XFAIL: *
// No lowering takes this contract, so the test looks at the IR.
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_fold_arith_extension \
// RUN: | FileCheck %s
// CHECK: kind = #vector.kind<mul>

func.func @kernel(%arg0: vector<1x1xi16>, %arg1: vector<1x1x1xi16>) -> tensor<1xi32> {
  %0 = arith.extsi %arg1 : vector<1x1x1xi16> to vector<1x1x1xi32>
  %1 = arith.extsi %arg0 : vector<1x1xi16> to vector<1x1xi32>
  %cst = arith.constant dense<0> : vector<1xi32>
  %2 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2, d0)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0)>], iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<mul>} %0, %1, %cst : vector<1x1x1xi32>, vector<1x1xi32> into vector<1xi32>
  %3 = tensor.empty() : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %4 = vector.transfer_write %2, %3[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  return %4 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : vector<1x1xi16>
  %cst_0 = arith.constant dense<1> : vector<1x1x1xi16>
  %0 = call @kernel(%cst, %cst_0) : (vector<1x1xi16>, vector<1x1x1xi16>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_fold_arith_extension(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield
  }
}
