// crash  convert-vector-to-llvm
// died of signal 11 (Segmentation fault)
//
// The lowering of a contract extracts from a shuffle, and the fold of that asks
// for the first size of the shuffle's operand, which has rank 0. vector.shuffle
// allows that rank, and a pass must not crash on valid IR.
//
// passes: --transform-interpreter=entry-point=vector_lower_contraction
// target: cpu
// signature: crash convert-vector-to-llvm
// symptom: crash vector_lower_contraction
// features: vector.contract vector.shuffle vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_lower_contraction \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm

func.func @kernel(%arg0: vector<i32>, %arg1: vector<2x1xi32>) -> tensor<2xi32> {
  %0 = vector.shuffle %arg0, %arg0 [0] : vector<i32>, vector<i32>
  %cst = arith.constant dense<0> : vector<2xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %0, %arg1, %cst : vector<1xi32>, vector<2x1xi32> into vector<2xi32>
  %2 = tensor.empty() : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %3 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<1> : vector<i32>
  %cst_0 = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<i32>, vector<2x1xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_contraction(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
    } : !transform.any_op
    transform.yield
  }
}
