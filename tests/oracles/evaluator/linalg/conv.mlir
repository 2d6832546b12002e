// RUN: misfold eval %s | FileCheck %s --match-full-lines

// The kernel is not flipped.

// CHECK-LABEL: @conv_1d
// CHECK-NEXT: tensor<3xi32>: 112 123 134
func.func @conv_1d() -> tensor<3xi32> {
  %a = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %b = arith.constant dense<[10, 1]> : tensor<2xi32>
  %init = arith.constant dense<100> : tensor<3xi32>
  %r = linalg.conv_1d
      ins(%a, %b : tensor<4xi32>, tensor<2xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @conv_2d
// CHECK-NEXT: tensor<1x2xi32>: 1245 2356
func.func @conv_2d() -> tensor<1x2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = arith.constant dense<[[1000, 100], [10, 1]]> : tensor<2x2xi32>
  %init = arith.constant dense<0> : tensor<1x2xi32>
  %r = linalg.conv_2d
      ins(%a, %b : tensor<2x3xi32>, tensor<2x2xi32>)
      outs(%init : tensor<1x2xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// CHECK-LABEL: @conv_3d
// CHECK-NEXT: tensor<1x2x2xi32>: 15 26 37 48
func.func @conv_3d() -> tensor<1x2x2xi32> {
  %a = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %b = arith.constant dense<[[[10]], [[1]]]> : tensor<2x1x1xi32>
  %init = arith.constant dense<0> : tensor<1x2x2xi32>
  %r = linalg.conv_3d
      ins(%a, %b : tensor<2x2x2xi32>, tensor<2x1x1xi32>)
      outs(%init : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// CHECK-LABEL: @input_too_short: undefined: {{.+}}
func.func @input_too_short() -> tensor<4xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %k = arith.constant dense<1> : tensor<2xi32>
  %init = arith.constant dense<0> : tensor<4xi32>
  %r = linalg.conv_1d ins(%d, %k : tensor<?xi32>, tensor<2xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
