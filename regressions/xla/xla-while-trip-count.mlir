// wrong-result  xla/simplify-while-loops
// result 0 differs in 1 of 1 elements, first at [0]: expected 50, got 25
//
// The body of a `stablehlo.while` runs for as long as its condition holds. XLA
// rounds the trip count down where the step does not divide the range, and so
// removes a loop that runs once.
//
// target: xla-cpu
// signature: wrong-result xla/simplify-while-loops
// function: kernel
// input: dense<25> : tensor<1xi32>

// XFAIL: *
// REQUIRES: misfold, xla
// RUN: misfold check %s --target=xla-cpu

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<1xi32>
  cond {
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %c_1 = stablehlo.constant dense<2> : tensor<i32>
    %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
    %2 = stablehlo.add %iterArg_0, %iterArg_0 : tensor<1xi32>
    stablehlo.return %1, %2 : tensor<i32>, tensor<1xi32>
  }
  return %0#1 : tensor<1xi32>
}
