// invalid-ir  scf-for-loop-peeling / ForLoopPeelingPattern on scf.for
// 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
//
// The bounds of a loop that counts in i32 become operands of an affine.apply,
// which takes only indices. A pass must decline, or leave valid IR.
//
// passes: --scf-for-loop-peeling
// target: rewrite
// signature: invalid-ir ForLoopPeelingPattern on scf.for

// XFAIL: *
// RUN: mlir-opt %s --scf-for-loop-peeling

func.func @kernel(%arg0: i32, %arg1: tensor<i32>) -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %c-1_i32 = arith.constant -1 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg2 = %c-1_i32 to %c1_i32 step %arg0 iter_args(%arg3 = %cst) -> (tensor<i32>)  : i32 {
    scf.yield %arg1 : tensor<i32>
  }
  return %0 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = call @kernel(%c1_i32, %cst) : (i32, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
