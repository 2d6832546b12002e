// invalid-ir  one-shot-bufferize
// offset 1 is out-of-bounds: 0 >= 0
//
// Bufferizing an op on an empty tensor makes a subview that the verifier
// rejects. A pass must turn valid IR into valid IR, or fail.
//
// target: cpu
// signature: invalid-ir one-shot-bufferize
// features: contraction input0-reduced-earlier input0-reduced-last input1-reduced-earlier linalg.pack tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel(%arg0: tensor<1x0xi32>) -> tensor<1x0xi32> {
  %concat = tensor.concat dim(0) %arg0 : (tensor<1x0xi32>) -> tensor<1x0xi32>
  return %concat : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst) : (tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}
