// wrong-result  xla/algsimp
// result 0 differs in 2 of 2 elements, first at [0]: expected 1, got 2147483647
//
// Each `stablehlo.dynamic_slice` clamps its own start. XLA merges two of them, and
// clamps only the sum of their starts.
//
// target: xla-cpu
// signature: wrong-result xla/algsimp
// function: kernel
// input: dense<[2147483647, -2147483647, 31, 0, 1, -1, 2, -7, -2147483648, 2147483647]> : tensor<10xi32>
// input: dense<4> : tensor<i32>
// input: dense<-7> : tensor<i32>

// XFAIL: *
// REQUIRES: misfold, xla
// RUN: misfold check %s --target=xla-cpu

func.func @kernel(%arg0: tensor<10xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<2xi32> {
  %0 = stablehlo.dynamic_slice %arg0, %arg1, sizes = [4] : (tensor<10xi32>, tensor<i32>) -> tensor<4xi32>
  %1 = stablehlo.dynamic_slice %0, %arg2, sizes = [2] : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
