// invalid-ir  affine-super-vectorize on affine.linearize_index
// 'affine.linearize_index' op operand #0 must be variadic of index, but got 'vector<2xindex>'
//
// An op that takes only scalars is given vector operands. A pass must leave
// valid IR.
//
// passes: --affine-super-vectorize='virtual-vector-size=2 vectorize-reductions'
// target: rewrite
// signature: invalid-ir affine-super-vectorize on affine.linearize_index

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --affine-super-vectorize='virtual-vector-size=2 vectorize-reductions'

func.func @kernel(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %c0) -> (index) {
    %1 = affine.linearize_index [%arg0] by (2) : index
    %2 = arith.addi %arg2, %1 : index
    affine.yield %2 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> index
  return %0 : index
}
