// invalid-ir  remove-dead-values on func.return
// 'func.return' op uses a value that has been erased
//
// A block argument that is returned is erased, where one of its predecessors
// cannot be reached. A pass must leave valid IR.
//
// passes: --remove-dead-values
// target: rewrite
// signature: invalid-ir remove-dead-values
// symptom: crash ConditionPropagation on scf.if
// symptom: crash WhileMoveIfDown on scf.while
// features: affine.for affine.store memref.alloc memref.store scf.for

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %false = arith.constant false
  cf.cond_br %false, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %c1_i32_0 = arith.constant 1 : i32
  cf.br ^bb3(%c1_i32_0 : i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%c1_i32 : i32)
^bb3(%0: i32):  // 2 preds: ^bb1, ^bb2
  return %0 : i32
}

func.func @main() -> i32 {
  %0 = call @kernel() : () -> i32
  return %0 : i32
}
