// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @max
// CHECK-NEXT: tensor<1x2x1xf32>: 5 7
func.func @max() -> tensor<1x2x1xf32> {
  %t = arith.constant dense<[[[1.0], [5.0], [7.0], [2.0]]]> : tensor<1x4x1xf32>
  %window = tensor.empty() : tensor<2xf32>
  %init = arith.constant dense<0.0> : tensor<1x2x1xf32>
  %r = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
      ins(%t, %window : tensor<1x4x1xf32>, tensor<2xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %r : tensor<1x2x1xf32>
}

// CHECK-LABEL: @dilated_convolution
// CHECK-NEXT: tensor<1x2x1xi32>: 31 42
func.func @dilated_convolution() -> tensor<1x2x1xi32> {
  %t = arith.constant dense<[[[1], [2], [3], [4]]]> : tensor<1x4x1xi32>
  %k = arith.constant dense<[[[1]], [[10]]]> : tensor<2x1x1xi32>
  %init = arith.constant dense<0> : tensor<1x2x1xi32>
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>}
      ins(%t, %k : tensor<1x4x1xi32>, tensor<2x1x1xi32>)
      outs(%init : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %r : tensor<1x2x1xi32>
}
