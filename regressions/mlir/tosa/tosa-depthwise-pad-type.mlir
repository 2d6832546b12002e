// invalid-ir  tosa-optional-decompositions / DepthwiseConv2DIsMul on tosa.depthwise_conv2d
// 'tosa.pad' op expect input and output to have same element type, got 'i32' and 'i8'
//
// The decomposition extends the input to i32, and then pads it with an i8. A
// pass must turn valid IR into valid IR, or fail.
//
// passes: --tosa-optional-decompositions
// target: rewrite
// signature: invalid-ir DepthwiseConv2DIsMul on tosa.depthwise_conv2d

// XFAIL: *
// RUN: mlir-opt %s --tosa-optional-decompositions

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1x1x2x1xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1xi8>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.depthwise_conv2d %0, %0, %arg0, %1, %1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x1xi32>
  return %2 : tensor<1x1x2x1xi32>
}

func.func @main() -> tensor<1x1x2x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1x1x2x1xi32>
  return %0 : tensor<1x1x2x1xi32>
}
