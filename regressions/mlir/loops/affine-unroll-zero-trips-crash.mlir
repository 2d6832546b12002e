// crash  affine-loop-unroll
// died of signal 8 (Floating point exception)
//
// With unroll-up-to-factor, a loop that is known to have no trips is unrolled
// by 0, which is then divided by. A pass must not crash on valid IR.
//
// passes: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-num-reps=2}),func.func(affine-loop-unroll{unroll-up-to-factor}))'
// target: rewrite
// signature: crash affine-loop-unroll

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-num-reps=2}),func.func(affine-loop-unroll{unroll-up-to-factor}))'

func.func @kernel(%arg0: index) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = affine.for %arg1 = 0 to %arg0 iter_args(%arg2 = %c1_i32) -> (i32) {
    %c1_i32_0 = arith.constant 1 : i32
    affine.yield %c1_i32_0 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> i32
  return %0 : i32
}
