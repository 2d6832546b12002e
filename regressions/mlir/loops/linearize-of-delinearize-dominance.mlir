// invalid-ir  canonicalize / CancelLinearizeOfDelinearizePortion on affine.linearize_index
// operand #0 does not dominate this use
//
// Two results of the delinearize are merged by a new one, which is put where
// the old one is. It uses a size that is computed from a basis element of the
// linearize, and so defined later. A pattern must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir CancelLinearizeOfDelinearizePortion on affine.linearize_index

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
  %0:3 = affine.delinearize_index %arg1 into (%arg2, %arg0) : index, index, index
  %1 = affine.min affine_map<()[s0] -> (s0, 2)>()[%arg4]
  %2 = affine.linearize_index [%0#0, %0#1, %arg2, %arg3, %arg3] by (%1, %arg2, %arg0, %arg2, %arg4) : index
  return %2 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %c1_1 = arith.constant 1 : index
  %c1_2 = arith.constant 1 : index
  %c1_3 = arith.constant 1 : index
  %0 = call @kernel(%c1, %c1_0, %c1_1, %c1_2, %c1_3) : (index, index, index, index, index) -> index
  return %0 : index
}
